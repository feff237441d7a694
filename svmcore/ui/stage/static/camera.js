// A turntable camera for pointer, finger and keyboard. plotly's own would be reset by each frame.

const DEGREE = Math.PI / 180;
const ARROWS = { ArrowLeft: [6, 0], ArrowRight: [-6, 0], ArrowUp: [0, -4], ArrowDown: [0, 4] };
const ZOOM_KEYS = { "+": 1.1, "=": 1.1, "-": 1 / 1.1 };
const LABELS = { width: 90, height: 64 }; // pixels left free for the axes' labels
const END_ON = Math.cos(15 * DEGREE);

// By the film's name, so that a camera outlives a change of step or page.
const placed = new Map();

const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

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

  // The film's layout, seen from here.
  framing(layout) {
    const { clientWidth: width, clientHeight: height } = this.view;
    const { azimuth, elevation, zoom } = this.place;
    const [round, up] = [azimuth * DEGREE, clamp(elevation, -89.9, 89.9) * DEGREE];
    const eye = {
      x: 2 * Math.cos(up) * Math.cos(round),
      y: 2 * Math.cos(up) * Math.sin(round),
      z: 2 * Math.sin(up),
    };
    // Without perspective, the aspect ratio alone sets the size, in units of half the height.
    // The room fills the view, and still fits whichever way it is spun.
    const { x, y, z } = layout.scene.aspectratio;
    const across = Math.hypot(x, y);
    const tall = z * Math.cos(up) + across * Math.abs(Math.sin(up));
    const pixels = Math.min((width - LABELS.width) / across, (height - LABELS.height) / tall);
    const size = (zoom * pixels) / (height / 2);
    const aspectratio = { x: x * size, y: y * size, z: z * size };
    const camera = { ...layout.scene.camera, eye };
    const scene = { ...layout.scene, aspectratio, camera };
    // The labels of an axis that points at the eye would all land on one spot.
    for (const axis of ["x", "y", "z"].filter((axis) => Math.abs(eye[axis]) > 2 * END_ON)) {
      scene[`${axis}axis`] = { ...scene[`${axis}axis`], showticklabels: false, title: { text: "" } };
    }
    return { ...layout, width, height, scene };
  }
}
