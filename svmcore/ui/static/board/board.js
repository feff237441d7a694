// The board: a plot with its tools, readouts and controls.

import { Controls } from "./controls.js";
import { html, iconButton, resize, set, styled, whenChanged, write } from "../dom.js";
import { downloadSvg } from "./export.js";
import { watchKeys, watchPointer } from "./gestures.js";
import { model } from "./model.js";
import { Plot } from "./plot.js";

const boards = new WeakMap();

export function render({ parentElement, data, setTriggerValue }) {
  model.receive(data, setTriggerValue);
  if (!boards.has(parentElement)) boards.set(parentElement, new Board(parentElement));
}

export function dispose({ parentElement }) {
  boards.get(parentElement)?.close();
  boards.delete(parentElement);
}

class Board {
  tool = "positive";
  plot = new Plot();
  controls = new Controls();
  tools = html("div", { class: "tools" });
  readouts = html("dl", { class: "readouts" });
  note = html("p", { class: "note", role: "status" });
  hint = html("p", { class: "hint" });
  keys = html("p", { class: "keys", id: "keys" });
  #toolsOnce = whenChanged();

  constructor(root) {
    const picture = html("div", { class: "picture" }, this.plot.node);
    const side = html("div", { class: "side" },
      this.tools, this.controls.node, this.readouts, this.note, this.hint, this.keys);
    this.node = html("div", { class: "board", "data-testid": "board" }, picture, side);
    const box = set(styled(root, "board/board.css", this.node), { class: "measure" });
    watchPointer(this.plot, () => this.tool);
    watchKeys(this.node, this.plot, () => this.tool);

    // Redrawing changes the plot's height, so wait a frame or the observer would call itself.
    const observer = new ResizeObserver(() => requestAnimationFrame(() => {
      if (!picture.clientWidth) return;
      this.plot.fit(picture.clientWidth);
      this.draw("picture");
    }));
    observer.observe(picture);
    const unsubscribe = model.subscribe((cause) => this.draw(cause));
    this.close = () => {
      observer.disconnect();
      unsubscribe();
      box.remove();
      document.body.removeAttribute("data-holding");
    };
  }

  draw(cause) {
    if (!this.plot.size) return;
    this.plot.drawPoints();
    if (cause === "hover") return;
    this.controls.draw();
    document.body.toggleAttribute("data-holding", model.holding);
    set(this.node, { "data-settled": String(model.isSettled) });
    if (cause !== "picture") return;

    const { note, refused, words, language, fixed, answers } = model.data;
    this.plot.drawPicture();
    this.drawTools();
    this.drawReadouts();
    write(set(this.note, { class: refused ? "note refused" : "note" }), note);
    write(this.keys, fixed ? "" : words.keys);
    set(this.node, { "data-revision": model.revision, "data-answers": answers, lang: language });
  }

  drawTools() {
    const { words, classes, fixed, canUndo, canRedo } = model.data;
    this.#toolsOnce([words, classes, fixed], () => {
      const tool = (name, label) => iconButton(name, label, () => {
        this.tool = name;
        this.drawTools();
      });
      const adders = ["positive", "negative"].map((name, k) => {
        const button = tool(name, `${words.add} ${classes[k]}`);
        button.append(html("span", {}, classes[k]));
        return button;
      });
      const action = (name) => iconButton(name, words[name], () => model.report({ action: name }));
      this.tools.replaceChildren(
        ...(fixed ? [] : [
          html("div", { class: "buttons modes" }, ...adders, tool("flip", words.flip), tool("erase", words.erase)),
        ]),
        html("div", { class: "buttons" }, action("undo"), action("redo"),
          iconButton("download", words.download, () => downloadSvg(this.plot.node))));
    });
    for (const button of this.tools.querySelectorAll(".modes button")) {
      set(button, { "aria-pressed": String(button.dataset.tool === this.tool) });
    }
    write(this.hint, fixed ? "" : words[`${this.tool}_hint`] ?? (canUndo ? "" : words.hint));
    set(this.tools.querySelector("[data-tool=undo]"), { "aria-disabled": String(!canUndo) });
    set(this.tools.querySelector("[data-tool=redo]"), { "aria-disabled": String(!canRedo) });
  }

  drawReadouts() {
    const { readouts } = model.data;
    const create = () => html("div", {}, html("dt"), html("dd"));
    resize(this.readouts, readouts.length, create).forEach((row, k) => {
      const { key, label, value, colour, bar } = readouts[k];
      const style = bar === null ? null : `--bar: ${100 * Math.min(1, Math.max(0, bar))}%`;
      set(row, { class: colour, "data-readout": key, style });
      write(row.firstChild, label);
      write(row.lastChild, value);
    });
  }
}
