// The camera and the dots: where each page is on the screen, and which one is under the pointer.

import { MAX_ENLARGEMENT, dotsLayerClass } from "./dots.js";

const FLIGHT_MS = 1100,
  STEP_MS = 150,
  MORPH_MS = 1400;
const OVERVIEW_RADIUS = 1.65; // A layout's mean squared radius is 1.
const MIN_RADIUS = 0.3; // Of the view of a single page.
const OVERVIEW_ANGLES = { rotationX: 72, rotationOrbit: 0 };
const MAX_ZOOM_IN = 9,
  MAX_ZOOM_OUT = 2;
const PICKING_PIXELS = 8,
  SLIP_PIXELS = 1, // A pointer's place is in whole pixels.
  USUAL_SCREEN = 800;
// More pages get smaller dots, and on zooming in, dots grow more slowly than the gaps between them.
const DOT = { pixels: 26, maxPixels: 4, shrinking: 0.32, growth: 0.36, opacity: 0.9 };
const GLOW = { pixels: 52, light: 1.5, few: 100 };
const NEAREST_SHOWN = 6; // Dots fade out as they come this much nearer than the focus.

const calm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
const clamped = (value, least, most) => Math.min(Math.max(value, least), most);
const eased = (time) => time * time * (3 - 2 * time);

export class Scene {
  progress = 1;

  // `on` has hover, click, frame and error.
  constructor(canvas, places, on) {
    this.canvas = canvas;
    this.from = this.to = places;
    this.Dots = dotsLayerClass();
    this.camera = { target: [0, 0, 0], zoom: this.zoomFor(OVERVIEW_RADIUS), ...OVERVIEW_ANGLES };
    this.camera.minZoom = this.camera.zoom - MAX_ZOOM_OUT;
    this.camera.maxZoom = this.camera.zoom + MAX_ZOOM_IN;
    this.view = new deck.OrbitView({ orbitAxis: "Z", fovy: 40 });
    this.deck = new deck.Deck({
      canvas,
      views: this.view,
      initialViewState: this.camera,
      controller: { inertia: !calm() && 400, scrollZoom: { smooth: !calm() }, keyboard: false },
      parameters: { depthCompare: "always", depthWriteEnabled: false },
      getCursor: ({ isDragging }) => (isDragging ? "grabbing" : this.pointing ? "pointer" : "grab"),
      onViewStateChange: ({ viewState }) => void (this.camera = viewState),
      onHover: ({ x, y }) => on.hover(x, y),
      onClick: ({ x, y }) => on.click(x, y),
      onAfterRender: () => this.viewport && on.frame(),
      onError: on.error,
    });
  }

  get size() {
    return this.to.length / 3;
  }

  // How many times the scale has doubled since the overview.
  get closeness() {
    return this.viewport.zoom - this.zoomFor(OVERVIEW_RADIUS);
  }

  zoomFor(radius, { width, height } = this.canvas.getBoundingClientRect()) {
    return Math.log2(Math.max(Math.min(width, height), 1) / (2 * radius));
  }

  // Takes any of from, to, colours and sizes.
  show(arrays) {
    const { from, to, colours, sizes } = Object.assign(this, arrays);
    const uniforms = (...given) => this.uniforms(...given);
    this.deck.setProps({
      layers: [new this.Dots({ id: "dots", from, to, colours, sizes, uniforms })],
    });
  }

  uniforms(viewport, glowing) {
    this.viewport = viewport;
    const matrix = viewport.viewProjectionMatrix,
      [x, y, z] = viewport.target;
    this.focus = matrix[3] * x + matrix[7] * y + matrix[11] * z + matrix[15];
    const screen = Math.min(viewport.width, viewport.height) / USUAL_SCREEN;
    const scale =
      Math.sqrt(screen) * this.size ** -DOT.shrinking * 2 ** (DOT.growth * this.closeness);
    this.radius = Math.min(DOT.pixels * scale, DOT.maxPixels);
    const glowRadius = GLOW.pixels * screen * Math.sqrt(2 ** Math.min(this.closeness, 1));
    const pixelRatio = this.canvas.width / viewport.width;
    return {
      shared: { matrix, focus: this.focus, progress: this.progress, pixelRatio },
      glow: { glow: 1, radius: glowRadius, opacity: GLOW.light / Math.sqrt(glowing + GLOW.few) },
      dots: { glow: 0, radius: this.radius, opacity: DOT.opacity },
    };
  }

  morphTo(places) {
    const from = this.to.map((to, at) => this.from[at] + (to - this.from[at]) * this.progress);
    const start = (this.morphStart = performance.now());
    const advance = () => {
      if (start !== this.morphStart) return;
      this.progress = calm() ? 1 : eased(Math.min((performance.now() - start) / MORPH_MS, 1));
      this.show({ from, to: places });
      if (this.progress < 1) requestAnimationFrame(advance);
    };
    advance();
  }

  // Writes the page's place on the screen to `spot`, and tells whether it is in front of the camera.
  locate(node, spot) {
    const { from, to, progress } = this,
      m = this.viewport.pixelProjectionMatrix,
      at = 3 * node;
    const x = from[at] + (to[at] - from[at]) * progress;
    const y = from[at + 1] + (to[at + 1] - from[at + 1]) * progress;
    const z = from[at + 2] + (to[at + 2] - from[at + 2]) * progress;
    const depth = m[3] * x + m[7] * y + m[11] * z + m[15];
    spot.x = (m[0] * x + m[4] * y + m[8] * z + m[12]) / depth;
    spot.y = (m[1] * x + m[5] * y + m[9] * z + m[13]) / depth;
    spot.nearness = this.focus / depth;
    return depth > 0 && spot.nearness < NEAREST_SHOWN;
  }

  isShown(node) {
    return this.colours[4 * node + 3] > 0;
  }

  radiusOf(node, { nearness }) {
    return this.radius * this.sizes[node] * Math.min(nearness, MAX_ENLARGEMENT);
  }

  // Projecting a million points takes milliseconds, which is less than drawing them again for the
  // GPU to pick from. Of the dots under the pointer the most prominent wins, and else the nearest edge.
  pick(x, y) {
    if (!this.viewport) return undefined;
    const spot = {};
    let best,
      bestMiss = PICKING_PIXELS;
    for (let node = 0; node < this.size; node++) {
      if (!this.isShown(node) || !this.locate(node, spot)) continue;
      const radius = this.radiusOf(node, spot),
        opacity = this.colours[4 * node + 3] / 255,
        gap = Math.sqrt((spot.x - x) ** 2 + (spot.y - y) ** 2) - radius - SLIP_PIXELS;
      const miss = gap > 0 ? gap / opacity : -radius * opacity;
      if (miss < bestMiss) [best, bestMiss] = [node, miss];
    }
    return best;
  }

  // Fits the nodes into a rectangle of the screen. With no nodes, back to the overview.
  flyTo(nodes, room = this.canvas.getBoundingClientRect()) {
    if (!nodes.length)
      return this.fly({
        target: [0, 0, 0],
        zoom: this.zoomFor(OVERVIEW_RADIUS),
        ...OVERVIEW_ANGLES,
      });
    const places = nodes.map((node) => this.to.subarray(3 * node, 3 * node + 3));
    const target = [0, 1, 2].map((axis) => {
      const values = places.map((place) => place[axis]).sort((a, b) => a - b);
      return (values[0] + values.at(-1)) / 2;
    });
    const distance = (place) => Math.hypot(...target.map((middle, axis) => place[axis] - middle));
    const radius = places.reduce((most, place) => Math.max(most, 1.5 * distance(place)), MIN_RADIUS);
    const zoom = this.zoomFor(radius, room),
      right = (this.canvas.clientWidth - room.left - room.right) / 2,
      down = (this.canvas.clientHeight - room.top - room.bottom) / 2;
    this.fly({ target: this.shifted({ ...this.camera, target, zoom }, right, down), zoom });
  }

  // The place that a camera sees so many pixels from its target.
  shifted(viewState, right, down) {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const viewport = this.view.makeViewport({ width, height, viewState });
    const [x, y, depth] = viewport.project(viewState.target);
    return viewport.unproject([x + right, y + down, depth]);
  }

  panBy(right, down) {
    this.fly({ target: this.shifted(this.camera, right, down) }, STEP_MS);
  }

  zoomBy(doublings) {
    const { zoom, minZoom, maxZoom } = this.camera;
    this.fly({ zoom: clamped(zoom + doublings, minZoom, maxZoom) }, STEP_MS);
  }

  turnBy(around, over) {
    const { rotationOrbit, rotationX } = this.camera;
    this.fly({ rotationOrbit: rotationOrbit + around, rotationX: clamped(rotationX + over, -90, 90) }, STEP_MS);
  }

  fly(change, milliseconds = FLIGHT_MS) {
    const transitionInterpolator = new deck.LinearInterpolator([
      "target",
      "zoom",
      "rotationX",
      "rotationOrbit",
    ]);
    const flight = {
      transitionDuration: calm() ? 0 : milliseconds,
      transitionEasing: eased,
      transitionInterpolator,
    };
    // deck.gl ignores a view that equals the last one given, even if the user has moved since.
    this.camera = { ...this.camera, ...change, ...flight, departure: performance.now() };
    this.deck.setProps({ initialViewState: this.camera });
  }
}
