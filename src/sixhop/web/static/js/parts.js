// The pieces that several views are made of.

import { carried, current, linkTo } from "./address.js";
import { h, icon, put } from "./dom.js";
import { shownName } from "./labels.js";
import { ARROWS } from "./ties.js";
import { duration, isWebAddress, number, plural, tally } from "./words.js";

export const figure = (value, unit) => h("div.figure", {}, h("strong", {}, value), " ", h("span", {}, unit));

/** What an answer took: its time, and on a live wiki its requests. */
export const effort = ({ milliseconds, requests }) =>
  [figure(...duration(milliseconds)), requests !== null && figure(tally(requests), plural(requests, "request"))];

export const copyButton = () =>
  navigator.clipboard && h("button.copy", { type: "button", onclick: copyLink }, "Copy link");

async function copyLink({ currentTarget: button }) {
  const copied = await navigator.clipboard.writeText(location.href).then(() => true, () => false);
  put(button, copied ? "Copied" : "Copy it from the address bar");
}

export function outsideLink(url, text) {
  if (!isWebAddress(url)) return h("bdi", {}, text);
  return h("a", { href: url, target: "_blank", rel: "noreferrer" }, h("bdi", {}, text), icon("out"));
}

/** The address of a node's own page. */
export const nodeAddress = (name) => linkTo({ view: "node", ...carried(current()), name });

/** A row of nodes, coloured from start to goal. `banning(name)` may give a function that bans one. `how` has its links. */
export function route(path, { banning = () => false, linked = false, finished = true, how } = {}) {
  const last = finished ? path.length - 1 : path.length;
  return h("div.route", {}, path.map((name, index) => {
    const ban = banning(name), text = shownName(name), end = index === 0 || index === last;
    return h("span.step", { "--along": index / Math.max(last, 1), "data-arrow": ARROWS[how?.[index - 1]?.direction] },
      h(`${linked ? "a" : "span"}.page${end ? ".fixed" : ""}`, { href: linked && nodeAddress(name) }, h("bdi", {}, text)),
      ban && h("button.ban", { type: "button", title: `Ban ${text}`, "aria-label": `Ban ${text}`, onclick: ban }, icon("ban")));
  }));
}

/** Nodes from top to bottom. Each stop is a name or an element, and perhaps a remark and its kind. */
export function trail(heading, stops) {
  return h("section", {}, h("h2", {}, heading),
    h("ol.trail", {}, stops.map(([name, remark, kind], index) =>
      h("li", { "--along": index / Math.max(stops.length - 1, 1), "data-kind": kind },
        name instanceof Node ? name : h("bdi", {}, shownName(name)), remark && h("small", {}, remark)))));
}

export const pageNumber = (text) => Math.max(parseInt(text) || 1, 1);

/** Buttons and a box that call `turnTo(page)`. The ids, which keep the focus, start with `place`. */
export function pager(place, what, page, pages, turnTo) {
  const turn = (wanted) => turnTo(Math.max(Math.min(Math.round(wanted) || 1, pages), 1));
  const turner = (text, label, to, disabled) => h("button", {
    type: "button", id: `${place}-${text}`, "aria-label": `${label} page of ${what}`, disabled, onclick: () => turn(to),
  }, text);
  return h("div.pager", {},
    turner("←", "Previous", page - 1, page <= 1),
    h("input", {
      id: `${place}-page`, type: "number", min: 1, max: pages, value: page, "aria-label": `Page of ${what}`,
      onchange: ({ target }) => turn(target.valueAsNumber),
    }),
    `of ${number(pages)}`,
    turner("→", "Next", page + 1, page >= pages));
}
