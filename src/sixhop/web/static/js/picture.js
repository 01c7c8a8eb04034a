// The picture of an answer. The server lays it out and draws it, and here it comes alive.

import { untilChange } from "./address.js";
import { fetchReply } from "./api.js";
import { h, put } from "./dom.js";
import { downloads } from "./download.js";
import { load } from "./notices.js";
import { percent } from "./words.js";

const LEAST_ROOM = 280, ROOM_STEP = 20, CARD_PADDING = 44, SMALLEST_SCALE = 0.8;
const TOUCH = matchMedia("(hover: none)");
const ARROW_KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const room = () => Math.max(Math.floor((document.querySelector("main").clientWidth - CARD_PADDING) / ROOM_STEP) * ROOM_STEP, LEAST_ROOM);

/**
 * Keeps the picture while paging, and asks for another when the window changes its width.
 * `draw` takes the `route` and `question` to ask, and a `version` that changes with the answer.
 * A `remark` may stand under the picture. `banning(name)` gives the function that bans a node, unless that cannot be banned.
 */
export function pictureFrame() {
  const element = h("div");
  let latest, drawnKey;
  const keyOf = ({ route, question, version }) => JSON.stringify([route, question, version, room()]);

  async function made(subject, signal) {
    const key = keyOf(subject);
    const { body } = await fetchReply(`picture/${subject.route}`, { ...subject.question, pixels: room() }, signal, (reply) => reply.text());
    drawnKey = key;
    return picture(body, subject);
  }

  async function draw(subject, signal) {
    latest = subject;
    if (keyOf(subject) !== drawnKey) put(element, await made(subject, signal)).removeAttribute("aria-busy");
  }

  async function fit() {
    if (!element.isConnected || element.closest("[aria-busy]") || !drawnKey || keyOf(latest) === drawnKey) return;
    drawnKey = null;
    if (await load(element, untilChange(), "Drawing…", (signal) => made(latest, signal))) fit();
  }

  new ResizeObserver(() => requestAnimationFrame(fit)).observe(element);
  return { element, draw };
}

function picture(source, { banning, remark }) {
  const drawing = new DOMParser().parseFromString(source, "image/svg+xml").documentElement;
  const title = drawing.querySelector("title").textContent, leftOut = drawing.dataset.leftOut;
  const { nodes, links } = partsOf(drawing);
  const advice = TOUCH.matches
    ? "Tap a node to light its routes, and again to ban it."
    : "Hover over a node to light its routes. Click it to ban it.";
  const hint = [leftOut ?? remark, nodes.some(({ name }) => banning(name)) && advice].filter(Boolean).join(" ");
  const caption = h("figcaption", {}, hint);
  let lit = null;

  function light(node) {
    const routes = (lit = node) ? routesThrough(node) : new Set();
    for (const part of [...nodes, ...links]) part.element.classList.toggle("lit", routes.has(part));
    drawing.classList.toggle("tracing", node !== null);
    put(caption, node ? describe(node) : hint);
  }

  function describe({ name, text, element: { dataset: { share } } }) {
    const offer = banning(name) ? ` ${TOUCH.matches ? "Tap again" : "Click"} to ban it.` : "";
    return [h("bdi", {}, text), `${share ? ` is on ${percent(Number(share))} of the paths` : ""}.${offer}`];
  }

  for (const node of nodes) {
    const { element } = node, ban = banning(node.name);
    let firstTap = false;
    element.setAttribute("role", "button");
    element.setAttribute("tabindex", node === nodes[0] ? 0 : -1);
    if (ban) element.setAttribute("aria-label", `Ban ${node.text}`);
    element.classList.toggle("bannable", Boolean(ban));
    const handlers = {
      pointerenter: ({ pointerType }) => pointerType === "mouse" && light(node),
      pointerleave: ({ pointerType }) => pointerType === "mouse" && light(null),
      pointerdown: ({ pointerType }) => (firstTap = pointerType !== "mouse" && lit !== node),
      click: () => (firstTap || !ban ? light(node) : ban()),
      focus: () => light(node),
      blur: () => light(null),
      keydown(event) {
        if (![...Object.keys(ARROW_KEYS), "Enter", " "].includes(event.key)) return;
        event.preventDefault();
        if (event.key in ARROW_KEYS) nextTowards(ARROW_KEYS[event.key], node, nodes)?.element.focus();
        else if (ban) ban();
      },
    };
    for (const [type, handler] of Object.entries(handlers)) element.addEventListener(type, handler);
  }
  fitToPage(drawing);
  return h("figure.picture", { "aria-label": `${title}. Arrow keys move between nodes.` },
    h("div.canvas", {}, drawing), downloads(source, title), caption);
}

/** The page has its own paper, and gives the notes in its own words. */
function fitToPage(drawing) {
  const { width } = drawing.viewBox.baseVal;
  for (const part of drawing.querySelectorAll(":scope > :is(title, desc, .paper, .notes)")) part.remove();
  for (const part of drawing.querySelectorAll("[data-along]")) part.style.setProperty("--along", part.dataset.along);
  drawing.setAttribute("viewBox", `0 0 ${width} ${drawing.dataset.bottom}`);
  drawing.setAttribute("role", "group");
  drawing.removeAttribute("height");
  drawing.style.minWidth = `${width * SMALLEST_SCALE}px`;
}

function partsOf(drawing) {
  const nodes = [...drawing.querySelectorAll(".box")].map((element) =>
    ({ element, name: decodeURIComponent(element.dataset.name), text: element.getAttribute("aria-label"), incoming: [], outgoing: [] }));
  const links = [...drawing.querySelectorAll(".link")].map((element) =>
    ({ element, tail: nodes[element.dataset.tail], head: nodes[element.dataset.head] }));
  for (const link of links) {
    link.tail.outgoing.push(link);
    link.head.incoming.push(link);
  }
  return { nodes, links };
}

/** Return the nodes and links of every route through a node. */
function routesThrough(node) {
  const all = new Set();
  for (const [links, end] of [["incoming", "tail"], ["outgoing", "head"]]) {
    const reached = new Set([node]);
    for (const here of reached) {
      all.add(here);
      for (const link of here[links]) {
        all.add(link);
        reached.add(link[end]);
      }
    }
  }
  return all;
}

/** The nearest node that way. Across a layer, one of the same layer comes first. */
function nextTowards([right, down], node, nodes) {
  const centre = ({ element }) => {
    const { x, y, width, height } = element.querySelector("rect").getBBox();
    return [x + width / 2, y + height / 2];
  };
  const [x0, y0] = centre(node);
  const ways = nodes.map((other) => {
    const [x, y] = centre(other), aside = Math.abs(right ? y - y0 : x - x0);
    return { other, ahead: Math.round((x - x0) * right + (y - y0) * down), aside, apart: Math.abs(other.element.dataset.layer - node.element.dataset.layer) };
  });
  return ways.filter(({ ahead }) => ahead > 0).sort((a, b) => a.apart - b.apart || a.ahead + a.aside - b.ahead - b.aside)[0]?.other;
}
