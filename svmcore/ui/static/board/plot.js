// Draws the axes, the shapes that Python sent, the points and the handles.

import { resize, set, svg, whenChanged, write } from "../dom.js";
import { model } from "./model.js";
import { tagOffsets } from "./tags.js";

const SIDE = 10000; // of the frame, in the units that Python sends
const GUTTER = { left: 44, bottom: 40, edge: 8 }; // pixels
const LABEL_INSET = [28, 4];

const circle = ([x, y], r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
const polyline = (points) => `M${points.join("L")}`;
const radial = ([x, y], radii) =>
  polyline(radii.map((r, k) => {
    const turn = (2 * Math.PI * k) / radii.length;
    return [x + r * Math.sin(turn), y - r * Math.cos(turn)];
  })) + "z";

const SYMBOLS = {
  circle,
  dot: circle,
  triangle: (at, r) => radial(at, Array(3).fill(1.35 * r)),
  star: (at, r) => radial(at, Array(5).fill([2.8 * r, 1.2 * r]).flat()),
  cross: ([x, y], r) => `M${x - r} ${y - r}l${2 * r} ${2 * r}m0 ${-2 * r}l${-2 * r} ${2 * r}`,
};

function arrow([from, to]) {
  const angle = Math.atan2(to[1] - from[1], to[0] - from[0]);
  const barb = (turn) => [to[0] - 11 * Math.cos(angle + turn), to[1] - 11 * Math.sin(angle + turn)];
  return polyline([from, to]) + polyline([barb(0.45), to, barb(-0.45)]);
}

export class Plot {
  size = 0; // of the frame, in pixels
  active = 0; // the point that the keyboard moves
  #axesOnce = whenChanged();

  constructor() {
    const layer = (name) => (this[name] = svg("g", { class: name }));
    this.window = svg("svg", { x: GUTTER.left, y: GUTTER.edge }, layer("shapes"));
    const origin = { transform: `translate(${GUTTER.left} ${GUTTER.edge})` };
    this.node = svg("svg", { class: "plot", role: "group", "aria-describedby": "keys" },
      svg("g", origin, layer("axes")),
      this.window,
      svg("g", origin, layer("points"), layer("labels"), layer("handles")));
  }

  fit(width) {
    this.size = Math.max(100, width - GUTTER.left - GUTTER.edge);
    set(this.node, { viewBox: `0 0 ${width} ${this.size + GUTTER.edge + GUTTER.bottom}` });
    set(this.window, { width: this.size, height: this.size });
  }

  // Where a pointer is, in the frame's unit square.
  unitAt({ clientX, clientY }) {
    const box = this.node.getBoundingClientRect();
    return [
      (clientX - box.left - GUTTER.left) / this.size,
      1 - (clientY - box.top - GUTTER.edge) / this.size,
    ];
  }

  drawPicture() {
    const { shapes, ticks, axes, words } = model.data;
    set(this.node, { "aria-label": words.board });
    this.#axesOnce([ticks, axes, this.size], () => this.#drawAxes());
    const drawn = shapes.filter((shape) => shape.kind !== "label");
    resize(this.shapes, drawn.length, () => svg("path")).forEach((path, k) => {
      set(path, { d: this.#outline(drawn[k]), class: `${drawn[k].colour} ${drawn[k].style}` });
    });
    const labels = shapes.filter((shape) => shape.kind === "label");
    resize(this.labels, labels.length, () => svg("text")).forEach((text, k) => {
      const [x, y] = this.#pixels(labels[k].at)[0].map((v, axis) =>
        Math.min(Math.max(v, LABEL_INSET[axis]), this.size - LABEL_INSET[axis]));
      write(set(text, { x, y, class: `${labels[k].colour} label` }), labels[k].text);
    });
  }

  drawPoints() {
    const { frame, marks, classes, words, knobs, fixed } = model.data;
    const [ringed, lit] = [new Set(marks.ringed), new Set(marks.lit)];
    const r = Math.max(3.5, Math.min(8, this.size / 52, 55 / Math.sqrt(model.points.length)));
    this.active = Math.max(0, Math.min(this.active, model.points.length - 1));
    const create = (row) =>
      svg("g", { "data-point": row, role: "button" },
        svg("circle", { class: "reach" }), svg("path"), svg("circle", { class: "ring" }),
        svg("circle", { class: "weight" }), svg("text", { class: "tag" }));

    const common = JSON.stringify([r, this.size, frame, fixed, classes, words.point]);
    const places = model.points.map(([x, y]) =>
      this.#place([(x - frame.left) / frame.side, (y - frame.bottom) / frame.side]));
    const handles = knobs.filter((knob) => knob.kind === "handle");
    const grips = handles.map((handle) => this.#place(model.valueOf(handle)));
    const offsets = tagOffsets(marks.tags, places, grips, r, this.size);
    resize(this.points, model.points.length, create).forEach((node, row) => {
      const [x, y, label] = model.points[row];
      const [tagX, tagY] = offsets[row] ?? [0, 0];
      const state = [common, x, y, label, ringed.has(row), lit.has(row), marks.sizes[row],
        marks.tags[row], tagX, tagY, row === model.hovered, row === this.active];
      if (state.some((part, k) => part !== node.state?.[k])) {
        node.state = state;
        const [reach, body, ring, weight, tag] = node.children;
        const flags = [lit.has(row) && "lit", row === model.hovered && "hovered", fixed && "fixed"];
        const tagged = row in marks.tags ? `, ${marks.tags[row]}` : "";
        set(node, {
          transform: `translate(${places[row]})`,
          class: [label > 0 ? "positive" : "negative", ...flags.filter(Boolean)].join(" "),
          "data-x": x,
          "data-y": y,
          "data-label": label,
          tabindex: row === this.active ? 0 : -1,
          "aria-label": `${words.point} ${row + 1}: ${x}, ${y}, ${classes[label > 0 ? 0 : 1]}${tagged}`,
        });
        set(reach, { r: lit.has(row) ? 2.2 * r : r + 9 });
        set(body, { d: SYMBOLS[label > 0 ? "circle" : "triangle"]([0, 0], r) });
        set(ring, { r: ringed.has(row) ? 1.8 * r : 0, "stroke-width": r / 4 });
        set(weight, { r: (marks.sizes[row] ?? 0) * 4.4 * r });
        write(set(tag, { x: tagX, y: tagY }), marks.tags[row] ?? "");
      }
    });

    const grip = () =>
      svg("g", { role: "button", tabindex: 0, class: "yours" },
        svg("circle", { class: "reach", r: 20 }), svg("rect", { x: -8, y: -8, width: 16, height: 16, rx: 4 }));
    resize(this.handles, handles.length, grip).forEach((node, k) => {
      const transform = `translate(${grips[k]})`;
      set(node, { transform, "data-handle": handles[k].name, "aria-label": handles[k].label });
    });
  }

  // From the frame's unit square to pixels.
  #place([u, v]) {
    return [u * this.size, (1 - v) * this.size];
  }

  // From Python's x, y, x, y, ... to pairs.
  #pixels(units) {
    const pixel = (v) => Math.round((v * this.size * 10) / SIDE) / 10;
    return Array.from({ length: units.length / 2 }, (_, k) => [pixel(units[2 * k]), pixel(units[2 * k + 1])]);
  }

  #outline({ kind, lines, at, radius, style }) {
    const pixels = (units) => this.#pixels(units);
    if (kind === "arrow") return arrow(pixels(at));
    if (kind === "discs") return pixels(at).map((p) => circle(p, (radius * this.size) / SIDE)).join("");
    if (kind === "dots") return pixels(at).map((p) => SYMBOLS[style](p, 4.5)).join("");
    return lines.map((line) => polyline(pixels(line)) + (kind === "region" ? "z" : "")).join("");
  }

  #drawAxes() {
    const { ticks: [across, up], axes } = model.data;
    const size = this.size;
    const grid = across.map(([u]) => `M${u * size} 0V${size}`).join("") +
      up.map(([v]) => `M0 ${(1 - v) * size}H${size}`).join("");
    const upright = (x, y) => ({ transform: `translate(${x} ${y}) rotate(-90)` });
    const isLong = up.some(([, text]) => text.length > 3);
    this.axes.replaceChildren(
      svg("rect", { width: size, height: size }),
      svg("path", { d: grid }),
      ...across.map(([u, text]) => svg("text", { x: u * size, y: size + 17 }, text)),
      ...up.map(([v, text]) => isLong
        ? svg("text", upright(-6, (1 - v) * size), text)
        : svg("text", { x: -5, y: (1 - v) * size + 5, class: "end" }, text)),
      svg("text", { x: size / 2, y: size + 35, class: "name" }, axes[0]),
      svg("text", { ...upright(-31, size / 2), class: "name" }, axes[1]));
  }
}
