// The table of points: exact coordinates to type or paste, and the step's columns beside them.

import { html, icon, resize, set, styled, whenChanged, write } from "../dom.js";
import { flip } from "./gestures.js";
import { model } from "./model.js";

const REDRAW_MS = 200;
const tables = new WeakMap();

// A cell shows every digit only while it is being edited.
const shortened = (x) => +x.toFixed(Math.min(model.data.frame.decimals + 2, 100));

export function render({ parentElement, data }) {
  if (!tables.has(parentElement)) tables.set(parentElement, new Table(parentElement));
  const { node } = tables.get(parentElement);
  node.open = data.open;
  node.classList.toggle("tall", data.tall);
}

export function dispose({ parentElement }) {
  tables.get(parentElement)?.close();
  tables.delete(parentElement);
}

class Table {
  summary = html("summary");
  head = html("tr");
  body = html("tbody");
  text = html("textarea", { rows: 3, spellcheck: "false" });
  replace = html("button", { type: "button", onclick: () => model.report({ pasted: this.text.value }) });
  pasteTitle = html("summary");
  paste = html("details", { class: "paste" }, this.pasteTitle, this.text, this.replace);
  scroller = html("div", { class: "scroller" }, html("table", {}, html("thead", {}, this.head), this.body));
  #headOnce = whenChanged();
  #timer = 0;

  constructor(root) {
    const attributes = { class: "table", "data-testid": "points-table", ontoggle: () => this.draw() };
    this.node = html("details", attributes, this.summary, this.scroller, this.paste);
    this.body.onpointerleave = () => model.hover(-1);
    const box = styled(root, "board/table.css", this.node);
    const unsubscribe = model.subscribe((cause) => (cause === "hover" ? this.light() : this.drawSoon()));
    this.close = () => {
      unsubscribe();
      box.remove();
    };
  }

  // Laying out a table takes longer than a frame, and nobody reads it at the speed of a drag.
  drawSoon() {
    if (!model.holding) return this.draw();
    this.#timer ||= setTimeout(() => {
      this.#timer = 0;
      this.draw();
    }, REDRAW_MS);
  }

  draw() {
    if (!model.data) return;
    const { words, axes, classes, columns, fixed, marks } = model.data;
    write(this.summary, words.table);
    if (!this.node.open) return;
    write(this.pasteTitle, words.paste);
    write(this.replace, words.replace);
    set(this.text, { placeholder: words.paste_hint, "aria-label": words.paste });
    this.paste.hidden = fixed;

    // On a large board the step's columns arrive only on release; until then the table is dimmed.
    const isBehind = !model.isSettled && !columns.length && this.head.children.length > 4;
    set(this.scroller, { class: isBehind ? "scroller behind" : "scroller" });
    if (isBehind) return;
    const titles = ["#", ...axes, words.class, ...columns.map((column) => column.label)];
    this.#headOnce(titles, () => {
      this.head.replaceChildren(...titles.map((title) => html("th", { scope: "col" }, title)));
      this.body.replaceChildren();
    });
    const ringed = new Set(marks.ringed);
    resize(this.body, model.points.length, (row) => this.createRow(row)).forEach((node, row) => {
      const point = model.points[row];
      const [, first, second, label, ...cells] = node.children;
      node.classList.toggle("ringed", ringed.has(row));
      [first, second].forEach(({ firstChild: input }, axis) => {
        const value = shortened(point[axis]);
        if (input.valueAsNumber !== value && !input.matches(":focus")) input.value = value;
        input.disabled = fixed;
      });
      const [name, symbol] = point[2] > 0 ? [classes[0], "positive"] : [classes[1], "negative"];
      if (label.firstChild.title !== name) {
        set(label.firstChild, { title: name, "aria-label": `${words.flip}: ${name}` }).replaceChildren(icon(symbol));
      }
      label.firstChild.disabled = fixed;
      columns.forEach((column, k) => write(cells[k], column.cells[row] ?? ""));
    });
  }

  createRow(row) {
    const { words, axes } = model.data;
    const coordinate = (axis) => html("td", {}, html("input", {
      type: "number",
      step: "any",
      "aria-label": `${words.point} ${row + 1}, ${axes[axis]}`,
      onfocus: ({ target }) => {
        if (target.valueAsNumber !== model.points[row][axis]) target.value = model.points[row][axis];
      },
      onchange: ({ target }) => {
        if (Number.isNaN(target.valueAsNumber)) target.value = model.points[row][axis];
        else model.setPoint(row, model.points[row].with(axis, target.valueAsNumber));
      },
    }));
    const cells = Array.from({ length: this.head.children.length - 4 }, () => html("td"));
    return html("tr", { "data-row": row, onpointerenter: () => model.hover(row) },
      html("th", { scope: "row" }, String(row + 1)), coordinate(0), coordinate(1),
      html("td", {}, html("button", { type: "button", onclick: () => flip(row) })), ...cells);
  }

  light() {
    this.body.querySelector(".hovered")?.classList.remove("hovered");
    const row = this.node.open ? this.body.children[model.hovered] : null;
    row?.classList.add("hovered");
    if (row && !this.scroller.matches(":hover")) {
      this.scroller.scrollTop = row.offsetTop - this.scroller.clientHeight / 2;
    }
  }
}
