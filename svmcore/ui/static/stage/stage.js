// Plays a film made in Python. The clock and the camera live here, so no rerun resets them.

import { html, resize, styled, write } from "../dom.js";
import { Camera, clamp } from "./camera.js";
import { loadPlotly } from "./plotly.js";
import { posed, themed } from "./poses.js";

const CONFIG = { displayModeBar: false, showSendToCloud: false, scrollZoom: false };
const PAST_TICKS = 30; // pixels

// A slow machine or a hidden tab slows the film down rather than skip part of it.
const LONGEST_TICK_MS = 250;

const prefersStills = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

class Stage {
  time = 1;
  frames = 0;
  playing = false;
  title = html("p", { class: "title" });
  angles = html("div", { class: "angles buttons" });
  plot = html("div", { class: "plot" });
  names = [..."xyz"].map((axis) => html("span", { class: `name ${axis}` }));
  view = html("div", { class: "view", tabindex: 0, role: "img" }, this.plot, ...this.names);
  caption = html("p", { class: "caption", "aria-live": "polite" });
  play = html("button", { type: "button", class: "primary" });
  scrub = html("input", { type: "range", class: "scrub", min: 0, max: 1, step: 0.01 });
  root = html("div", { class: "stage", "data-testid": "stage" }, this.title, this.angles, this.view,
    this.caption, html("div", { class: "transport" }, this.play, this.scrub));

  constructor(parent) {
    styled(parent, "stage/stage.css", this.root);
    this.camera = new Camera(this.view, () => this.redraw());
    this.play.onclick = () => this.toggle();
    this.scrub.oninput = () => this.seek(this.scrub.valueAsNumber);
    this.resizes = new ResizeObserver(() => this.redraw());
    this.resizes.observe(this.view);
    this.watch = setInterval(() => this.checkSurroundings(), 400);
  }

  async show({ film, name, words, plotly }) {
    if (name !== this.name) this.seek(1);
    Object.assign(this, { source: film, name, words });
    this.takeTheme();
    this.camera.follow(name, film.angles);
    this.title.textContent = film.title;
    this.view.title = words.turn;
    this.view.ariaLabel = `${film.title}. ${words.turn}`;
    this.scrub.ariaLabel = words.scrub;
    resize(this.angles, film.angles.length, () => html("button")).forEach((button, angle) => {
      button.textContent = film.angles[angle].label;
      button.onclick = () => this.camera.aim({ angle, zoom: 1 });
    });
    this.showControls();
    try {
      this.plotly = await loadPlotly(plotly);
      this.redraw();
    } catch {
      this.caption.textContent = words.unavailable;
    }
  }

  takeTheme() {
    this.ink = getComputedStyle(this.root).color;
    this.film = themed(this.source, this.root);
    this.redraw();
  }

  // Nothing announces a change of theme or a removal from the page.
  checkSurroundings() {
    if (!this.root.isConnected) {
      clearInterval(this.watch);
      this.resizes.disconnect();
      this.plotly?.purge(this.plot); // browsers allow only a few WebGL contexts
    } else if (this.ink !== getComputedStyle(this.root).color) {
      this.takeTheme();
    }
  }

  toggle() {
    this.time = this.shownTime;
    this.playing = !this.playing;
    if (this.playing && this.time === 1) this.time = 0;
    this.lastTick = performance.now();
    this.redraw();
  }

  seek(time) {
    Object.assign(this, { time, playing: false });
    this.redraw();
  }

  tick() {
    const now = performance.now();
    const seconds = Math.min(now - this.lastTick, LONGEST_TICK_MS) / 1000;
    this.time = Math.min(1, this.time + seconds / this.film.seconds);
    this.lastTick = now;
    this.playing = this.time < 1;
    this.redraw();
  }

  get chapter() {
    return this.film.chapters.find(({ end }) => this.time <= end);
  }

  // Those who ask for reduced motion see each chapter's last frame, as slides.
  get shownTime() {
    return this.playing && prefersStills() ? this.chapter.end : this.time;
  }

  showControls() {
    const { caption } = this.chapter;
    write(this.play, this.playing ? this.words.pause : this.words.play);
    write(this.caption, caption);
    this.scrub.value = this.time;
    this.scrub.ariaValueText = caption;
    [...this.angles.children].forEach((button, angle) => {
      button.ariaPressed = angle === this.camera.place.angle;
    });
  }

  nameAxes() {
    const { axes, layout } = this.film;
    const [across, along, upward] = this.names;
    write(upward, this.camera.isEndOn("z") ? "" : `↑ ${axes[2]}`);
    [["x", across], ["y", along]].forEach(([axis, name], k) => {
      write(name, this.camera.isEndOn(axis) ? "" : axes[k]);
      const { middle, outward } = this.camera.edge(axis, layout.scene.aspectratio);
      const room = [this.view.clientWidth, this.view.clientHeight];
      const [left, top] = [name.offsetWidth, name.offsetHeight].map((size, side) => {
        const centre = room[side] / 2 + middle[side] + outward[side] * (PAST_TICKS + size / 2);
        return clamp(centre - size / 2, 0, room[side] - size);
      });
      name.style.translate = `${left}px ${top}px`;
    });
  }

  redraw() {
    this.pending ??= requestAnimationFrame(() => this.draw());
  }

  async draw() {
    this.pending = null;
    if (!this.plotly || !this.view.clientWidth || !this.view.clientHeight) return;
    if (this.playing) this.tick();
    this.showControls();
    this.nameAxes();
    const time = this.shownTime;
    const traces = this.film.actors.map((actor) => posed(actor, time, this.camera.eye));
    await this.plotly.react(this.plot, traces, this.camera.framing(this.film.layout), CONFIG);
    if (this.plot.querySelector(".no-webgl")) this.caption.textContent = this.words.unavailable;
    Object.assign(this.root.dataset, { time, frames: ++this.frames });
  }
}

export function render({ data, parentElement }) {
  parentElement.stage ??= new Stage(parentElement);
  parentElement.stage.show(data);
}
