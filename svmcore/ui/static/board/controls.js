// The sliders, switches and players beside the picture. Each reports while it is held.

import { html, icon, iconButton, set, whenChanged, write } from "../dom.js";
import { model } from "./model.js";

const SLIDER_STEPS = 210;
const PLAY_MS = 450;

const change = (knob, value) => model.report({ settings: { [knob.name]: value } });

// Each builder returns its element and a function that brings it up to date.
function slider(first) {
  let knob = first;
  const isWhole = knob.kind !== "slider";
  const [warp, unwarp] = knob.log ? [Math.log, Math.exp] : [Number, Number];
  const span = () => warp(knob.high) - warp(knob.low);
  const toPosition = (value) => isWhole ? value : ((warp(value) - warp(knob.low)) / span()) * SLIDER_STEPS;
  const toValue = (position) => {
    if (isWhole) return position;
    const value = +unwarp(warp(knob.low) + (span() * position) / SLIDER_STEPS).toPrecision(3);
    return Math.min(knob.high, Math.max(knob.low, value));
  };
  const output = html("b");
  const input = html("input", {
    type: "range",
    "aria-label": knob.label,
    oninput: () => {
      model.holding = true;
      change(knob, toValue(+input.value));
    },
    onchange: () => model.release(),
    onpointerup: () => model.release(), // there is no change event if it ends where it began
  });
  const node = html("div", { class: "slider" }, html("span", {}, knob.label), output, input);
  return [node, (latest) => {
    knob = latest;
    const range = isWhole ? { min: knob.low, max: knob.high } : { min: 0, max: SLIDER_STEPS };
    set(input, { ...range, "aria-valuetext": knob.text });
    write(output, knob.kind === "player" ? `${knob.text} / ${knob.high}` : knob.text);
    if (!(knob.name in model.settings) || knob.kind === "player") {
      input.value = toPosition(model.valueOf(knob));
    }
  }];
}

function player(first) {
  let knob = first;
  let timer = 0;
  const { words } = model.data;
  const [node, update] = slider(knob);
  const goTo = (value) => change(knob, Math.min(knob.high, Math.max(knob.low, value)));
  const setPlaying = (isPlaying) => {
    clearInterval(timer);
    timer = isPlaying ? setInterval(advance, PLAY_MS) : 0;
    const name = isPlaying ? "pause" : "play";
    set(play, { title: words[name], "aria-label": words[name] }).replaceChildren(icon(name));
  };
  const advance = () => {
    if (!node.isConnected || model.valueOf(knob) >= knob.high) setPlaying(false);
    else if (!model.isWaiting) goTo(model.valueOf(knob) + 1);
  };
  const play = iconButton("play", words.play, () => {
    if (!timer && model.valueOf(knob) >= knob.high) goTo(knob.low);
    setPlaying(!timer);
  });
  const jump = (name, target) => iconButton(name, words[name], () => {
    setPlaying(false);
    goTo(target(model.valueOf(knob)));
  });
  node.append(html("div", { class: "buttons" },
    jump("reset", () => knob.low), jump("back", (at) => at - 1), play, jump("forward", (at) => at + 1)));
  return [node, (latest) => update((knob = latest))];
}

function choice(knob) {
  const buttons = knob.options.map(([name, label]) =>
    html("button", { type: "button", "data-option": name, onclick: () => change(knob, name) }, label));
  const node = html("div", { class: "buttons choice", role: "group", "aria-label": knob.label }, ...buttons);
  return [node, (latest) => buttons.forEach((button) => {
    set(button, { "aria-pressed": String(button.dataset.option === model.valueOf(latest)) });
  })];
}

function toggle(knob) {
  const input = html("input", { type: "checkbox", onchange: () => change(knob, input.checked) });
  const node = html("label", { class: "toggle" }, input, knob.label);
  return [node, (latest) => (input.checked = model.valueOf(latest))];
}

function again(first) {
  let knob = first;
  const onclick = () => change(knob, (model.valueOf(knob) + 1) % knob.high);
  return [html("button", { type: "button", onclick }, knob.label), (latest) => (knob = latest)];
}

const BUILDERS = { slider, count: slider, player, choice, toggle, again };

export class Controls {
  node = html("div", { class: "controls" });
  #built = new Map();
  #once = whenChanged();

  draw() {
    const knobs = model.data.knobs.filter((knob) => knob.kind in BUILDERS);
    const identity = (knob) => [knob.name, knob.label, knob.options].join();
    this.#once(knobs.map(identity), () => {
      const before = this.#built;
      this.#built = new Map(knobs.map((knob) =>
        [identity(knob), before.get(identity(knob)) ?? BUILDERS[knob.kind](knob)]));
      // Controls that stay are left where they are, so that they keep the keyboard's focus.
      for (const [key, [node]] of before) if (!this.#built.has(key)) node.remove();
      knobs.forEach((knob, k) => {
        const node = set(this.#built.get(identity(knob))[0], { "data-knob": knob.name });
        if (this.node.children[k] !== node) this.node.insertBefore(node, this.node.children[k] ?? null);
      });
    });
    for (const knob of knobs) this.#built.get(identity(knob))[1](knob);
  }
}
