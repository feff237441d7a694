// Building elements. Text only ever goes in as text, never as markup.

const SVG = "http://www.w3.org/2000/svg";

export function set(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node[name] = value;
    else if (value === false || value == null) node.removeAttribute(name);
    else if (node.getAttribute(name) !== String(value)) node.setAttribute(name, value);
  }
  return node;
}

function build(node, attributes, children) {
  set(node, attributes).append(...children);
  return node;
}

export const html = (tag, attributes = {}, ...children) =>
  build(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS(SVG, tag), attributes, children);

export function write(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

// Gives `parent` exactly `count` children, keeping those it has so that focus survives.
export function resize(parent, count, create) {
  while (parent.children.length > count) parent.lastChild.remove();
  while (parent.children.length < count) parent.append(create(parent.children.length));
  return [...parent.children];
}

// Returns a function that runs its `work` only when its `inputs` differ from last time.
export function whenChanged() {
  let last;
  return (inputs, work) => {
    const now = JSON.stringify(inputs);
    if (now !== last) work();
    last = now;
  };
}

// Puts a component under `root`, hidden until the shared style sheet and its own have arrived.
export function styled(root, sheet, ...children) {
  const box = html("div", { hidden: "" }, ...children);
  const arrivals = ["base.css", sheet].map((name) => new Promise((onload) => {
    root.append(html("link", { rel: "stylesheet", href: new URL(name, import.meta.url), onload }));
  }));
  Promise.all(arrivals).then(() => (box.hidden = false));
  root.append(box);
  return box;
}

const ICONS = {
  positive: "M12 5a7 7 0 1 0 0 14a7 7 0 1 0 0-14z",
  negative: "M12 4.500l8 14H4z",
  flip: "M4 8h15l-4-4M20 16H5l4 4",
  erase: "M6 6l12 12M18 6L6 18",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  redo: "M15 5l5 5-5 5M20 10H10a5 5 0 0 0 0 10h3",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  reset: "M6 5v14M18 5l-9 7 9 7z",
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  play: "M7 5l12 7-12 7z",
  pause: "M8 5v14M16 5v14",
};

export const icon = (name) =>
  svg("svg", { viewBox: "0 0 24 24", class: `icon ${name}`, "aria-hidden": true },
    svg("path", { d: ICONS[name] }));

export const iconButton = (name, label, onclick) =>
  html("button", { type: "button", title: label, "aria-label": label, "data-tool": name, onclick },
    icon(name));
