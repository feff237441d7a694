// Turns mouse, touch and keys on the plot into changes of the model.

import { model } from "./model.js";

const DRAG_STARTS_AT = 3; // pixels
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

const clamp = (unit) => unit.map((v) => Math.min(0.995, Math.max(0.005, v)));

function toData(unit) {
  const { left, bottom, side, decimals } = model.data.frame;
  const [u, v] = clamp(unit);
  return [left + u * side, bottom + v * side].map((x) => +x.toFixed(Math.min(decimals, 100)));
}

// What can be moved: where it is in the frame's unit square, and how to put it elsewhere.
function gripOn(target) {
  const { point, handle } = target.closest("[data-point], [data-handle]")?.dataset ?? {};
  const { frame, knobs, fixed } = model.data;
  if (handle) {
    return {
      unit: model.valueOf(knobs.find((knob) => knob.name === handle)),
      moveTo: (unit) => model.report({ settings: { [handle]: clamp(unit).map((v) => +v.toFixed(4)) } }),
    };
  }
  if (point === undefined || fixed) return null;
  const [x, y, label] = model.points[point];
  return {
    row: +point,
    unit: [(x - frame.left) / frame.side, (y - frame.bottom) / frame.side],
    moveTo: (unit) => model.setPoint(+point, [...toData(unit), label]),
  };
}

export function flip(row) {
  const [x, y, label] = model.points[row];
  model.setPoint(row, [x, y, -label]);
}

const erase = (row) => model.setPoints(model.points.toSpliced(row, 1));
const select = (row) => model.report({ settings: { "board.selected": row } });

function add(plot, unit, label) {
  if (model.data.fixed) return;
  plot.active = model.points.length;
  model.setPoints([...model.points, [...toData(unit), label]], { "board.selected": plot.active });
}

export function watchPointer(plot, currentTool) {
  const node = plot.node;
  const label = (event) => ((currentTool() === "negative") !== event.shiftKey ? -1 : 1);
  let press = null;

  node.onpointerdown = (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    press = { grip: gripOn(event.target), down: event, moved: false };
    plot.active = press.grip?.row ?? plot.active;
    if (press.grip) event.target.setPointerCapture(event.pointerId);
  };

  node.onpointermove = (event) => {
    if (!press) return model.hover(+(event.target.closest("[data-point]")?.dataset.point ?? -1));
    if (!event.isPrimary) return;
    // From the pointer alone: asking where the plot is would lay the page out on every move.
    const shift = [event.clientX - press.down.clientX, press.down.clientY - event.clientY];
    press.moved ||= Math.hypot(...shift) > DRAG_STARTS_AT;
    if (!press.moved || !press.grip) return;
    model.holding = true;
    press.grip.moveTo(press.grip.unit.map((v, axis) => v + shift[axis] / plot.size));
  };

  node.onpointerup = (event) => {
    if (!press || !event.isPrimary) return;
    const { grip, down, moved } = press;
    press = null;
    if (moved) return model.release();
    if (grip?.row !== undefined) ({ flip, erase }[currentTool()] ?? select)(grip.row);
    const start = plot.unitAt(down);
    const isInside = start.every((v) => v >= 0 && v <= 1);
    const adds = ["positive", "negative"].includes(currentTool());
    if (!grip && isInside && adds) add(plot, start, label(event));
  };

  node.onpointercancel = () => {
    press = null;
    model.release();
  };
  node.onpointerleave = () => {
    if (!press?.grip) press = null;
    model.hover(-1);
  };
  node.ondblclick = (event) => {
    const row = gripOn(event.target)?.row;
    if (row !== undefined && !["flip", "erase"].includes(currentTool())) flip(row);
  };
  node.oncontextmenu = (event) => {
    const row = gripOn(event.target)?.row;
    if (row === undefined) return;
    event.preventDefault();
    if (!press) erase(row); // a long touch also asks for the menu, and must not delete
  };
  // A finger on a point drags it; anywhere else it scrolls the page.
  const holdPage = (event) => gripOn(event.target) && event.preventDefault();
  node.addEventListener("touchstart", holdPage, { passive: false });
}

export function watchKeys(board, plot, currentTool) {
  const focusActive = () => {
    plot.drawPoints();
    (plot.points.children[plot.active] ?? board.querySelector("[data-tool]")).focus();
  };
  const visit = (row) => {
    plot.active = (row + model.points.length) % model.points.length;
    select(plot.active);
  };
  const onPoint = {
    f: flip,
    Enter: select,
    Delete: erase,
    Backspace: erase,
    n: (row) => visit(row + 1),
    p: (row) => visit(row - 1),
  };

  board.onkeydown = (event) => {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const grip = gripOn(event.target);
    if (event.ctrlKey || event.metaKey) {
      if (key !== "z" && key !== "y") return;
      model.report({ action: key === "y" || event.shiftKey ? "redo" : "undo" });
    } else if (grip && key in ARROWS) {
      const stride = event.shiftKey ? 0.05 : 0.01;
      model.holding = true;
      grip.moveTo(grip.unit.map((v, axis) => v + stride * ARROWS[key][axis]));
    } else if (grip?.row !== undefined && key in onPoint) {
      onPoint[key](grip.row);
      focusActive();
    } else if (key === "a") {
      add(plot, [0.5, 0.5], currentTool() === "negative" ? -1 : 1);
      focusActive();
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation(); // Streamlit has single-key shortcuts of its own
  };
  board.onkeyup = (event) => event.key in ARROWS && model.release();
}
