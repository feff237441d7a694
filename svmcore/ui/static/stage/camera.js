// A turntable camera for pointer, finger and keyboard. plotly's own would be reset by each frame.

const DEGREE = Math.PI / 180;
const ARROWS = { ArrowLeft: [6, 0], ArrowRight: [-6, 0], ArrowUp: [0, -4], ArrowDown: [0, 4] };
const ZOOM_KEYS = { "+": 1.1, "=": 1.1, "-": 1 / 1.1 };
const LABELS = { width: 100, height: 100 }; // pixels left free for the axes' labels
const END_ON = Math.cos(25 * DEGREE);

// By the film's name, so that a camera outlives a change of step or page.
const placed = new Map();

const times = ({ x, y, z }, factor) => ({ x: x * factor, y: y * factor, z: z * factor });
export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

export class Camera {
  constructor(view, onMove) {
    Object.assign(this, { view, onMove });
    view.addEventListener("keydown", (event) => this.onKey(event));
    view.addEventListener("pointerdown", (event) => this.onGrab(event));
    view.addEventListener("wheel", (event) => this.onWheel(event), { passive: false });
  }

  follow(name, angles) {
    Object.assign(this, { name, angles });
  }

  // A named angle is looked up each time, so that "edge on" stays edge on when the sheet tilts.
  get place() {
    const place = placed.get(this.name) ?? { angle: 0, zoom: 1 };
    return { ...place, ...this.angles[place.angle] };
  }

  aim(change) {
    placed.set(this.name, { ...this.place, ...change });
    this.onMove();
  }

  turn(right, up) {
    const { azimuth, elevation } = this.place;
    this.aim({ angle: null, azimuth: azimuth + right, elevation: clamp(elevation + up, -90, 90) });
  }

  zoomBy(factor) {
    this.aim({ zoom: clamp(this.place.zoom * factor, 0.5, 4) });
  }

  onGrab(grab) {
    let last = grab;
    this.view.setPointerCapture(grab.pointerId);
    this.view.onpointermove = (move) => {
      this.turn((last.clientX - move.clientX) / 2, (move.clientY - last.clientY) / 2);
      last = move;
    };
    this.view.onlostpointercapture = () => (this.view.onpointermove = null);
  }

  onWheel(event) {
    if (!event.ctrlKey) return; // the plain wheel scrolls the page; a pinch arrives with ctrlKey
    event.preventDefault();
    this.zoomBy(Math.exp(-clamp(event.deltaY, -20, 20) / 200));
  }

  onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ARROWS) this.turn(...ARROWS[event.key]);
    else if (event.key in ZOOM_KEYS) this.zoomBy(ZOOM_KEYS[event.key]);
    else return;
    event.preventDefault();
  }

  // The direction to the eye, as a unit vector.
  get eye() {
    const { azimuth, elevation } = this.place;
    const [round, up] = [azimuth * DEGREE, clamp(elevation, -89.9, 89.9) * DEGREE];
    return { x: Math.cos(up) * Math.cos(round), y: Math.cos(up) * Math.sin(round), z: Math.sin(up) };
  }

  // The labels of an axis that points at the eye would all land on one spot.
  isEndOn(axis) {
    return Math.abs(this.eye[axis]) > END_ON;
  }

  // Pixels to a unit of the room's sides. The room fills the view, and still fits whichever way it
  // is spun, unless it has been set square under the eye.
  scale({ x, y, z }) {
    const { eye, view, place } = this;
    const across = this.angles[place.angle]?.elevation === 90 ? Math.max(x, y) : Math.hypot(x, y);
    const tall = z * Math.hypot(eye.x, eye.y) + across * Math.abs(eye.z);
    const [width, height] = [view.clientWidth - LABELS.width, view.clientHeight - LABELS.height];
    return place.zoom * Math.min(width / across, height / tall);
  }

  // The film's layout, seen from here.
  framing(layout) {
    const { clientWidth: width, clientHeight: height } = this.view;
    // Without perspective, the aspect ratio alone sets the size, in units of half the height.
    const sides = layout.scene.aspectratio;
    const aspectratio = times(sides, this.scale(sides) / (height / 2));
    const camera = { ...layout.scene.camera, eye: times(this.eye, 2) };
    const scene = { ...layout.scene, aspectratio, camera };
    for (const axis of "xyz") {
      scene[`${axis}axis`] = { ...scene[`${axis}axis`], showticklabels: !this.isEndOn(axis) };
    }
    return { ...layout, width, height, scene };
  }

  // Pixels from the middle of the view, rightward and downward, of a point about the room's centre.
  project({ x = 0, y = 0, z = 0 }) {
    const { eye } = this;
    const level = Math.hypot(eye.x, eye.y);
    return [(y * eye.x - x * eye.y) / level, ((x * eye.x + y * eye.y) * eye.z) / level - z * level];
  }

  // The middle of the floor's near edge along `axis`, and the way out from it, both on the screen.
  edge(axis, sides) {
    const half = times(sides, this.scale(sides) / 2);
    const other = axis === "x" ? "y" : "x";
    const near = this.eye[other] > 1e-9 ? half[other] : -half[other];
    const middle = this.project({ [other]: near, z: this.eye.z < 0 ? half.z : -half.z });
    const [right, down] = this.project({ [axis]: 1 });
    const length = Math.sign(middle[1] * right - middle[0] * down) * Math.hypot(right, down);
    return { middle, outward: [-down / length, right / length] };
  }
}
