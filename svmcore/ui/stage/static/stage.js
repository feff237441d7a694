// Plays a film made in Python. The clock and the camera live here, so no rerun resets them.

import { Camera } from "./camera.js";
import { loadPlotly } from "./plotly.js";
import { posed, themed } from "./poses.js";

const MARKUP = `
  <link rel="stylesheet" href="${new URL("stage.css", import.meta.url)}" />
  <p class="title"></p>
  <div class="angles"></div>
  <div class="view" tabindex="0" role="img"><div class="plot"></div></div>
  <p class="caption" aria-live="polite"></p>
  <div class="transport">
    <button class="play"></button>
    <input type="range" class="scrub" min="0" max="1" step="0.01" value="1" />
  </div>`;
const PARTS = ["title", "angles", "view", "plot", "caption", "play", "scrub"];
const CONFIG = { displayModeBar: false, showSendToCloud: false, scrollZoom: false };

// A slow machine or a hidden tab slows the film down rather than skip part of it.
const LONGEST_TICK_MS = 250;

const prefersStills = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

class Stage {
  time = 1;
  frames = 0;
  playing = false;

  constructor(parent) {
    this.root = Object.assign(document.createElement("div"), { className: "stage" });
    this.root.dataset.testid = "stage";
    this.root.innerHTML = MARKUP;
    parent.append(this.root);
    for (const part of PARTS) this[part] = this.root.querySelector(`.${part}`);
    this.camera = new Camera(this.view, () => this.redraw());
    this.play.onclick = () => this.toggle();
    this.scrub.oninput = () => this.seek(this.scrub.valueAsNumber);
    this.resizes = new ResizeObserver(() => this.redraw());
    this.resizes.observe(this.view);
    this.watch = setInterval(() => this.checkSurroundings(), 400);
  }

  async show({ film, name, height, words, plotly }) {
    if (name !== this.name) this.seek(1);
    Object.assign(this, { source: film, name, words });
    this.takeTheme();
    this.camera.follow(name, film.angles);
    this.root.style.setProperty("--height", `${height}px`);
    this.title.textContent = film.title;
    this.view.title = words.turn;
    this.view.ariaLabel = `${film.title}. ${words.turn}`;
    this.scrub.ariaLabel = words.scrub;
    film.angles.forEach(({ label }, angle) => {
      if (!this.angles.children[angle]) this.angles.append(document.createElement("button"));
      this.angles.children[angle].textContent = label;
      this.angles.children[angle].onclick = () => this.camera.aim({ angle, zoom: 1 });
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
    const action = this.playing ? this.words.pause : this.words.play;
    if (this.play.textContent !== action) this.play.textContent = action;
    if (this.caption.textContent !== caption) this.caption.textContent = caption;
    this.scrub.value = this.time;
    this.scrub.ariaValueText = caption;
    [...this.angles.children].forEach((button, angle) => {
      button.ariaPressed = angle === this.camera.place.angle;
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
    const time = this.shownTime;
    const traces = this.film.actors.map((actor) => posed(actor, time));
    await this.plotly.react(this.plot, traces, this.camera.framing(this.film.layout), CONFIG);
    if (this.plot.querySelector(".no-webgl")) this.caption.textContent = this.words.unavailable;
    Object.assign(this.root.dataset, { time, frames: ++this.frames });
  }
}

export function render({ data, parentElement }) {
  parentElement.stage ??= new Stage(parentElement);
  parentElement.stage.show(data);
}
