// The browser's copy of the scene, and its conversation with Python.
//
// Points move here at once. One report is in flight at a time, and whatever changes meanwhile is
// merged into the next, so a slow solve neither blocks the pointer nor builds a queue.

const RETRY_MS = 2000;
const client = Math.random().toString(36).slice(2, 10);

class Model {
  data = null; // Python's latest picture
  points = [];
  settings = {}; // values that Python has not confirmed yet
  holding = false;
  hovered = -1;
  revision = 0;
  #listeners = new Set();
  #send = null;
  #count = 0;
  #inFlight = null;
  #queue = [];
  #timer = 0;

  subscribe(listener) {
    this.#listeners.add(listener);
    if (this.data) listener("picture");
    return () => this.#listeners.delete(listener);
  }

  get isSettled() {
    return !this.holding && !this.#inFlight;
  }

  get isWaiting() {
    return this.#inFlight !== null;
  }

  valueOf(knob) {
    return this.settings[knob.name] ?? knob.value;
  }

  receive(data, send) {
    this.data = data;
    this.#send = send;
    if (data.answers === this.#inFlight?.id) this.#inFlight = null;
    this.#flush();
    if (this.isSettled) {
      this.points = data.points;
      this.settings = {};
    }
    this.revision += 1;
    this.#notify("picture");
  }

  setPoints(points, settings = {}) {
    this.points = points;
    this.report({ points, settings });
  }

  setPoint(row, point) {
    this.setPoints(this.points.with(row, point), { "board.selected": row });
  }

  hover(row) {
    if (row === this.hovered) return;
    this.hovered = row;
    this.#notify("hover");
  }

  release() {
    if (!this.holding) return;
    this.holding = false;
    this.report({});
  }

  report(change) {
    Object.assign(this.settings, change.settings);
    // An undo must follow the edits before it and precede those after it, so it never merges.
    const last = this.#queue.at(-1);
    const merged = last && !last.action && !change.action ? this.#queue.pop() : {};
    const settings = { ...merged.settings, ...change.settings };
    this.#queue.push({ ...merged, ...change, settings, held: this.holding });
    this.#flush();
    this.#notify("gesture");
  }

  #flush() {
    if (this.#inFlight) return;
    clearTimeout(this.#timer);
    if (!this.#queue.length) return;
    this.#inFlight = { ...this.#queue.shift(), id: `${client}-${++this.#count}` };
    this.#transmit();
  }

  // A dropped connection loses reports silently, so repeat this one until it is answered.
  #transmit() {
    this.#send("edit", this.#inFlight);
    this.#timer = setTimeout(() => this.#transmit(), RETRY_MS);
  }

  #notify(cause) {
    for (const listener of this.#listeners) listener(cause);
  }
}

export const model = new Model();
