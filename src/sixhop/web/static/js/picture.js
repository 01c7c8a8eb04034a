// All shortest paths as a layered picture. CSS places the pages, and the links are drawn after.

import { h, put, svg } from "./dom.js";
import { shownName } from "./labels.js";
import { arrange, routesThrough } from "./layout.js";
import { number, percent } from "./words.js";

const COLUMN_WIDTH = 170, UPRIGHT_NODE_WIDTH = 115, MOST_IN_A_COLUMN = 10, MOST_IN_A_ROW = 6;
const TOUCH = matchMedia("(hover: none)");

/** Layers are columns if they all fit side by side, and otherwise rows. */
export function shapeFor(distance) {
  const room = document.querySelector("main").clientWidth;
  const upright = (distance + 1) * COLUMN_WIDTH > room;
  const inRow = Math.min(Math.max(Math.floor(room / UPRIGHT_NODE_WIDTH), 3), MOST_IN_A_ROW);
  return { upright, width: upright ? inRow : MOST_IN_A_COLUMN };
}

/** `banning(name)` gives the function that bans a page, unless it cannot be banned. */
export function picture({ layers }, upright, banning) {
  const rows = arrange(layers), nodes = rows.flat(), links = nodes.flatMap((node) => node.incoming);
  const along = (depth) => depth / Math.max(rows.length - 1, 1);
  const trimmed = layers.some((layer) => layer.size > layer.names.length);
  const advice = TOUCH.matches
    ? "Tap a page to light its routes, and again to ban it."
    : "Hover over a page to light its routes. Click it to ban it.";
  const hint = (trimmed ? "Only the first paths are drawn. " : "") + (nodes.some(({ name }) => banning(name)) ? advice : "");
  const caption = h("figcaption", {}, hint);
  let lit = null;

  function light(node) {
    const routes = (lit = node) ? routesThrough(node) : new Set();
    for (const part of [...nodes, ...links]) part.element.classList.toggle("lit", routes.has(part));
    drawing.classList.toggle("tracing", node !== null);
    put(caption, node ? describe(node) : hint);
  }

  function describe({ name, share }) {
    const offer = banning(name) ? ` ${TOUCH.matches ? "Tap again" : "Click"} to ban it.` : "";
    const place = share === null ? "this path" : `${percent(share)} of the paths`;
    return [h("bdi", {}, shownName(name)), ` is on ${place}.${offer}`];
  }

  function button(node) {
    const ban = banning(node.name), text = shownName(node.name);
    let firstTap = false;
    return h(`button.page${ban ? "" : ".fixed"}`, {
      type: "button", title: text, "aria-label": ban && `Ban ${text}`, tabindex: node.depth ? -1 : 0,
      onpointerenter: ({ pointerType }) => pointerType === "mouse" && light(node),
      onpointerleave: ({ pointerType }) => pointerType === "mouse" && light(null),
      onpointerdown: ({ pointerType }) => (firstTap = pointerType !== "mouse" && lit !== node),
      onclick: () => (firstTap || !ban ? light(node) : ban()),
      onfocus: () => light(node),
      onblur: () => light(null),
      onkeydown: (event) => moveFocus(event, rows, node, upright),
    }, h("bdi", {}, text));
  }

  for (const node of nodes) node.element = button(node);
  for (const link of links) link.element = svg("path", { "--along": along(link.head.depth - 0.5) });
  const drawing = h(`div.drawing${upright ? ".upright" : ""}`, { "--ink-share": 1 / Math.cbrt(links.length || 1) },
    svg("svg", { "aria-hidden": "true" }, links.map((link) => link.element)),
    rows.map((row, depth) => h("div.layer", { "--along": along(depth) },
      row.map((node) => node.element),
      layers[depth].size > row.length && h("span.more", {}, `+ ${number(layers[depth].size - row.length)} more`))));
  new ResizeObserver(() => drawLinks(drawing, links, upright)).observe(drawing);
  return h("figure.picture", { "aria-label": "The shortest paths. Arrow keys move between pages." }, drawing, caption);
}

function drawLinks(drawing, links, upright) {
  const frame = drawing.getBoundingClientRect();
  function port({ element }, far) {
    const { x, y, width, height } = element.getBoundingClientRect();
    const [across, down] = upright ? [0.5, far] : [far, 0.5];
    return [x - frame.x + across * width, y - frame.y + down * height];
  }
  const ends = links.map((link) => [port(link.tail, 1), port(link.head, 0)]);
  ends.forEach(([[x1, y1], [x2, y2]], index) => {
    const [x, y] = [(x1 + x2) / 2, (y1 + y2) / 2];
    const controls = upright ? [x1, y, x2, y] : [x, y1, x, y2];
    links[index].element.setAttribute("d", `M${x1},${y1}C${controls},${x2},${y2}`);
  });
}

function moveFocus(event, rows, node, upright) {
  const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
  if (!step) return;
  event.preventDefault();
  const [deeper, aside] = upright ? step.toReversed() : step;
  const row = rows[node.depth + deeper] ?? [];
  row[Math.min(node.position + aside, row.length - 1)]?.element.focus();
}
