// From a film (see figures/film.py) to the traces of one frame.

// The item at a fractional index, in a list of numbers or of arrays. A null breaks a line.
function between(items, index) {
  const share = index % 1;
  const [from, to] = [items[Math.floor(index)], items[Math.ceil(index)]];
  if (share === 0) return from;
  const mix = (a, b) => (a === null ? null : a + (b - a) * share);
  return Array.isArray(from) ? from.map((a, i) => mix(a, to[i])) : mix(from, to);
}

export function posed({ trace, motions }, time, eye) {
  const now = { ...trace };
  for (const [attribute, { poses, progress }] of Object.entries(motions)) {
    now[attribute] = between(poses, between(progress, time * (progress.length - 1)));
  }
  // From overhead the panes lie on one another, and would hide the balls in grey.
  if (trace.meta === "pane") now.opacity *= 1 - 0.85 * eye.z ** 8;
  return { ...now, visible: now.opacity !== 0 };
}

// WebGL knows no CSS, so each var(--name) is replaced by the colour it has in the current theme.
export function themed(film, element) {
  const style = getComputedStyle(element);
  const resolve = (_, name) => JSON.stringify(style.getPropertyValue(name).trim());
  return JSON.parse(JSON.stringify(film).replace(/"var\((--[\w-]+)\)"/g, resolve));
}
