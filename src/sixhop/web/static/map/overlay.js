// What is drawn over the dots: the route, and as many names as fit without touching.

import { areaTitle } from "./bundle.js";
import { colourOf, css, regionColour } from "./looks.js";

const INK = "#eef1fb",
  SHADOW = "#070914d9",
  ACCENT = "#ffd98a";
const STYLES = {
  stop: { font: "600 14px", height: 16, margin: 2, repeats: true },
  region: { font: "700 13px", height: 15, margin: 9, spacing: "1.6px" },
  district: { font: "italic 600 14px", height: 15, margin: 12 },
  page: { font: "11.5px", height: 12, margin: 9 },
};
// In doublings of the scale since the overview.
const DISTRICTS_FROM = 0.9,
  DISTRICTS_UNTIL = 3;
const PIXELS_PER_TITLE = 42000,
  TRIES_PER_TITLE = 30,
  MAX_TITLE_LENGTH = 36;
const FARTHEST_NAMED = 0.55;
const MEMBERS_KEPT = 100; // The best known of an area, which the camera fits.

const around = (x, y, across, up) => ({ left: x - across, right: x + across, top: y - up, bottom: y + up });
const paler = (colour) => colour.map((part) => (part + 255) / 2);
const shortened = (title) =>
  title.length > MAX_TITLE_LENGTH ? `${title.slice(0, MAX_TITLE_LENGTH - 1)}…` : title;

// An area's name stands at the page nearest to its middle. The largest areas come first.
function signposts(map, names, areaOf) {
  const places = map.layouts.neighbours,
    areas = [];
  for (const [area, name] of Object.entries(names)) {
    const node = typeof name === "string" ? undefined : name;
    areas[area] = { title: areaTitle(map, name), node, members: [], size: 0, sum: [0, 0, 0], miss: Infinity };
  }
  for (let node = 0; node < map.size; node++) {
    const area = areas[areaOf(node)];
    if (area.size++ < MEMBERS_KEPT) area.members.push(node);
    for (let axis = 0; axis < 3; axis++) area.sum[axis] += places[3 * node + axis];
  }
  for (let node = 0; node < map.size; node++) {
    const area = areas[areaOf(node)];
    let miss = 0;
    for (let axis = 0; axis < 3; axis++)
      miss += (places[3 * node + axis] - area.sum[axis] / area.size) ** 2;
    if (miss < area.miss) Object.assign(area, { miss, middle: node });
  }
  return Object.values(areas).sort((a, b) => b.size - a.size);
}

export class Overlay {
  targets = []; // The rectangles of the names and rings, each with its `node` or its area's `members`.

  constructor(canvas, map, scene) {
    Object.assign(this, { canvas, map, scene, pen: canvas.getContext("2d") });
    this.regions = signposts(map, map.regions, map.regionOf);
    this.districts = signposts(map, map.districts, (node) => map.district[node]);
  }

  // Names keep clear of the `panels`, which are rectangles.
  draw(state, panels) {
    const { width, height } = this.scene.viewport;
    this.canvas.width = width * devicePixelRatio;
    this.canvas.height = height * devicePixelRatio;
    this.pen.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(this.pen, { textAlign: "center", textBaseline: "middle", lineJoin: "round" });
    this.taken = panels;
    this.named = new Set();
    this.targets = [];
    if (state.route) this.drawRoute(state);
    this.drawStops(state);
    this.pen.globalAlpha = state.route ? 0.4 : 1;
    this.nameAreas(state);
    if (!state.route) this.namePages();
  }

  pick(x, y) {
    return this.targets.find(({ left, right, top, bottom }) => left <= x && x <= right && top <= y && y <= bottom);
  }

  spotOf(node) {
    const spot = {};
    return typeof node === "number" && this.scene.locate(node, spot) ? spot : undefined;
  }

  drawRoute({ route }) {
    const { pen } = this,
      mapped = [...route.stops.entries()].filter(([, stop]) => typeof stop === "number"),
      spots = mapped.map(([place, stop]) => ({ place, spot: this.spotOf(stop) }));
    pen.save();
    Object.assign(pen, {
      strokeStyle: ACCENT,
      shadowColor: "#ffb347",
      shadowBlur: 10,
      lineWidth: 1.8,
    });
    spots.slice(1).forEach((to, hop) => {
      const from = spots[hop];
      if (!from.spot || !to.spot) return;
      this.arrow(from.spot, to.spot, to.place - from.place > 1); // Dashed past pages that are off the map.
    });
    pen.restore();
  }

  arrow(from, to, isDashed) {
    const { pen } = this,
      heading = Math.atan2(to.y - from.y, to.x - from.x);
    pen.setLineDash(isDashed ? [3, 6] : []);
    pen.beginPath();
    pen.moveTo(from.x, from.y);
    pen.lineTo(to.x, to.y);
    pen.stroke();
    if (Math.hypot(to.x - from.x, to.y - from.y) < 40) return;
    const x = (from.x + to.x) / 2,
      y = (from.y + to.y) / 2;
    pen.setLineDash([]);
    pen.beginPath();
    for (const barb of [heading - 0.5, heading + 0.5]) {
      pen.moveTo(x, y);
      pen.lineTo(x - 8 * Math.cos(barb), y - 8 * Math.sin(barb));
    }
    pen.stroke();
  }

  drawStops(state) {
    const stops = [...new Set([state.card?.node, ...(state.route?.stops ?? [])])]
      .map((node) => ({ node, spot: this.spotOf(node), radius: node === state.card?.node ? 9 : 6 }))
      .filter(({ spot }) => spot);
    for (const { node, spot, radius } of stops)
      this.ring(node, spot, radius, colourOf(this.map, state, node));
    for (const { node, spot, radius } of stops) {
      [-1, 1, -2, 2].some((side) => this.name({ node }, spot, side * (radius + 13), STYLES.stop, INK));
    }
  }

  ring(node, { x, y }, radius, colour) {
    const { pen } = this;
    Object.assign(pen, { fillStyle: css(colour), strokeStyle: INK, lineWidth: 2 });
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    pen.fill();
    pen.stroke();
    this.taken.push(around(x, y, radius, radius));
    this.targets.push({ node, ...around(x, y, radius, radius) });
  }

  nameAreas(state) {
    const { closeness } = this.scene;
    if (closeness > DISTRICTS_UNTIL) return;
    const wide = closeness < DISTRICTS_FROM;
    for (const area of wide ? this.regions : this.districts) {
      const spot = this.spotOf(area.middle),
        style = wide ? STYLES.region : STYLES.district;
      if (!spot || spot.nearness < FARTHEST_NAMED) continue;
      const tinted = state.colour === "region" && !state.route;
      const colour = tinted ? css(paler(regionColour(this.map.regionOf(area.middle)))) : INK;
      (wide ? [0, -34, 34] : [0]).some((shift) => this.name(area, spot, shift, style, colour));
    }
  }

  // Nodes are numbered best known first, so the first ones in view are the ones to name.
  namePages() {
    const { scene } = this,
      { width, height } = scene.viewport,
      spot = {};
    let room =
      ((width * height) / PIXELS_PER_TITLE) * (1 + Math.min(Math.max(scene.closeness, 0), 2));
    for (
      let node = 0, tries = room * TRIES_PER_TITLE;
      node < scene.size && room > 0 && tries > 0;
      node++
    ) {
      if (!scene.isShown(node) || !scene.locate(node, spot) || spot.nearness < FARTHEST_NAMED)
        continue;
      if (spot.x < 0 || spot.y < 0 || spot.x > width || spot.y > height) continue;
      this.pen.globalAlpha = Math.min(0.85 * spot.nearness, 0.95);
      room -= this.name({ node }, spot, scene.radiusOf(node, spot) + 9, STYLES.page, INK);
      tries--;
    }
  }

  // Tells whether there was room.
  name({ node, members, title = this.map.titles[node] }, spot, shift, { font, height, margin, spacing = "0px", repeats }, colour) {
    if (this.named.has(title) && !repeats) return false;
    const { pen } = this,
      y = spot.y + shift;
    const text = spacing === "0px" ? shortened(title) : shortened(title).toUpperCase();
    Object.assign(pen, { font: `${font} system-ui, sans-serif`, letterSpacing: spacing });
    const across = pen.measureText(text).width / 2,
      box = around(spot.x, y, across + margin, height / 2 + margin);
    const touches = (other) =>
      box.left < other.right &&
      other.left < box.right &&
      box.top < other.bottom &&
      other.top < box.bottom;
    if (box.left < 0 || box.right > this.scene.viewport.width || this.taken.some(touches))
      return false;
    this.taken.push(box);
    this.targets.push({ node, members, title, ...around(spot.x, y, across + 1, height / 2 + 1) });
    this.named.add(title);
    Object.assign(pen, { strokeStyle: SHADOW, lineWidth: 3.5, fillStyle: colour });
    pen.strokeText(text, spot.x, y);
    pen.fillText(text, spot.x, y);
    return true;
  }
}
