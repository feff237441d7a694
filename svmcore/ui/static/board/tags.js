// Where to write a point's tag: above it, unless another side is clearer. All in pixels.

const HALF_HEIGHT = 8;
const halfWidth = (text) => [...text].reduce((sum, letter) => sum + (letter > "\u2e80" ? 9 : 4.5), 0);

const overlaps = (a, b) => Math.abs(a.x - b.x) < a.wide + b.wide && Math.abs(a.y - b.y) < a.tall + b.tall;

// For each tagged row, the way from its point to the middle of its tag. `r` is a point's radius.
export function tagOffsets(tags, places, grips, r, size) {
  const taken = [...places, ...grips].map(([x, y]) => ({ x, y, wide: r + 3, tall: r + 3 }));
  const clashes = (box) => {
    const isOutside = Math.min(box.x, size - box.x) < box.wide || Math.min(box.y, size - box.y) < box.tall;
    return 2 * isOutside + taken.filter((other) => overlaps(box, other)).length;
  };
  const offsets = {};
  for (const [row, text] of Object.entries(tags).filter(([row]) => row in places)) {
    const [[x, y], wide] = [places[row], halfWidth(text)];
    const [across, up] = [1.8 * r + 5 + wide, 1.8 * r + 5 + HALF_HEIGHT];
    const sides = [[0, -up], [0, up], [across, 0], [-across, 0]];
    const boxes = sides.map(([right, down]) => ({ x: x + right, y: y + down, wide, tall: HALF_HEIGHT }));
    const counts = boxes.map(clashes);
    const best = counts.indexOf(Math.min(...counts));
    offsets[row] = sides[best];
    taken.push(boxes[best]);
  }
  return offsets;
}
