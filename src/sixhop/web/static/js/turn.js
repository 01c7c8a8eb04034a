// One position of a race: the goal, the page's prose and links, and the other moves.

import { NO_RULES } from "./address.js";
import { announce, h, put } from "./dom.js";
import { shownName } from "./labels.js";
import { outsideLink, route } from "./parts.js";
import { chipsOf } from "./rules.js";
import { articleUrl, counted, folded, number } from "./words.js";

const LISTED_AT_FIRST = 300;
const TAGS = { paragraph: "p", heading: "h3", item: "p.item" };

export const gauge = (label, value, id) => h("div.gauge", {}, h("small", {}, label), h("strong", { id }, value));

/** The rules of a race, which are as in an address, and any `terms` besides. */
export function termList(rules, terms = []) {
  const set = Object.fromEntries(Object.entries(rules).filter(([, value]) => value !== null));
  const all = [
    ...terms,
    ...chipsOf({ ...NO_RULES, ...set }).map(({ word, text }) => `${word} ${text}`),
  ].filter(Boolean);
  return all.length > 0 && h("ul.terms", { "aria-label": "Rules" }, all.map((text) => h("li", { dir: "auto" }, text)));
}

/**
 * `play(move)` makes a move. `gauges` join the bar, and `beneath` and `actions` follow it.
 * The other options say which controls this race has.
 */
export function turnPage(info, position, play, options) {
  const { gauges, beneath, actions, hints = Infinity, canGoBack = true, limited, giveUp = play } = options;
  const { page, goal, description, trail, text } = position;
  const link = (name, words = shownName(name)) => h(name === goal ? "a.goal" : "a", {
    href: "#", title: shownName(name), onclick: (event) => (event.preventDefault(), play(`click:${name}`)),
  }, words);
  const button = (id, words, enabled, onclick) => h("button", { type: "button", id, disabled: !enabled, onclick }, words);
  const back = (id, words) => button(id, words, position.can_go_back, () => play("back"));
  const blocks = text.map(([kind, runs]) =>
    h(TAGS[kind], { dir: "auto" }, runs.map(([words, target]) => (target ? link(target, words) : words))));
  const advice = adviceOn(position, link), hint = position.hint;
  const canHint = position.hints < hints && !(hint && (hint.best !== null || hint.left === null));
  const isLinked = text.some(([, runs]) => runs.some(([, target]) => target));
  const links = linkList(position, link, play, !isLinked && position.links.length > 0);
  announce(advice ? advice.map((part) => part.textContent ?? part).join("") : `Now on ${shownName(page)}.`);

  return h("div.turn", { "data-prose": blocks.length > 0 },
    h("h1.unseen", {}, `Race to ${shownName(goal)}`),
    h("div.card.scoreboard", {},
      h("div.gauges", {},
        h("div.gauge.aim", {}, h("small", {}, "Get to"), h("strong.to", { id: "goal", dir: "auto" }, shownName(goal))),
        gauge("Clicks", number(position.clicks), "clicks"),
        limited && gauge("Left", number(position.clicks_left)),
        gauges),
      h("div.finder", {}, links.filter, blocks.length > 0 && links.toggle),
      h("div.row.moves", {},
        canGoBack && back("back", "Back"),
        hints > 0 && button("hint", "Hint", canHint, () => play(hint ? "hint" : "distance"))),
      advice && h("p.hint", {}, advice, position.can_go_back && isStuck(position) && back("way-out", "Go back"))),
    h("div.briefing", {},
      description && h("p.aside", { dir: "auto" }, description),
      h("div.row", {}, beneath, h("div.row.exits", {}, actions, button("give-up", "Give up", true, () => giveUp("give-up")))),
      trail.length > 1 && route(trail, { finished: false })),
    h("article.card", {}, h("h2", {}, outsideLink(articleUrl(info, page), shownName(page))), blocks),
    links.element);
}

/** Go back to the top of a race, but leave the page's header out of sight if it is. */
export const scrollToTop = (element) => scrollBy(0, Math.min(element.getBoundingClientRect().top, 0));

const isStuck = ({ open_links: links, hint }) => !links || hint?.left === null;

/** The first hint says how far the goal is, and the second where to click. */
function adviceOn({ open_links: links, hint, fault }, link) {
  if (!links) return ["A dead end: no link leads on from here."];
  if (hint?.left === null) return ["No route leads to the goal from here."];
  if (hint) return [`The goal is ${counted(hint.left, "click")} away.`, ...(hint.best === null ? [] : [" Try ", link(hint.best), "."])];
  return fault && [`That move was refused: ${fault}.`];
}

/** How well a name fits what was typed, from 0, the best. Enter takes the best. */
function misfit(shown, typed) {
  const [name, wanted] = [folded(shown), folded(typed)];
  return [shown === typed, name === wanted, name.startsWith(wanted), name.includes(` ${wanted}`), name.includes(wanted)].indexOf(true);
}

function linkList({ links: offered, open_links: open, goal }, link, play, comesFirst) {
  const order = new Intl.Collator(undefined, { numeric: true });
  const links = offered.toSorted((a, b) => (b === goal) - (a === goal) || order.compare(shownName(a), shownName(b)));
  const list = h("ul", { onkeydown: walk });
  let matching = [], listed = LISTED_AT_FIRST;

  function narrow() {
    const typed = filter.value.trim();
    const fits = links.map((name) => [name, typed ? misfit(shownName(name), typed) : 0]);
    matching = fits.filter(([, fit]) => fit >= 0).sort((a, b) => a[1] - b[1]).map(([name]) => name);
    const hidden = matching.length - listed;
    put(list,
      matching.slice(0, listed).map((name) => h("li", {}, link(name, h("bdi", {}, shownName(name))))),
      hidden > 0 && h("li.aside", {}, h("button", { type: "button", onclick: listAll }, `Show the other ${number(hidden)}`)),
      typed && !matching.length ? h("li.aside", {}, "No link matches.") : null);
    list.classList.toggle("narrowed", typed !== "");
  }

  function listAll() {
    listed = Infinity;
    narrow();
    list.querySelectorAll("a")[LISTED_AT_FIRST].focus();
  }

  /** On a narrow screen the list is under the prose, or else takes its place. */
  function showList(shown) {
    toggle.setAttribute("aria-pressed", String(shown));
    if (toggle.offsetParent || !toggle.isConnected) scrollToTop(filter.closest(".turn"));
  }

  function walk(event) {
    const stops = [filter, ...list.querySelectorAll("a, button")], step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    if (event.target === filter) showList(true);
    stops[stops.indexOf(event.target) + step]?.focus();
  }

  const filter = h("input", {
    id: "filter", type: "search", placeholder: "Find a link", "aria-label": "Find a link", dir: "auto",
    autocomplete: "off", autocapitalize: "off", spellcheck: "false", enterkeyhint: "go",
    oninput: () => (narrow(), showList(comesFirst || filter.value !== "")),
    onkeydown(event) {
      if (event.key !== "Enter" || event.isComposing) return walk(event);
      if (filter.value.trim() && matching.length) play(`click:${matching[0]}`);
    },
  });
  const toggle = h("button.toggle", {
    type: "button", "aria-pressed": String(comesFirst), onclick: () => showList(toggle.getAttribute("aria-pressed") === "false"),
  }, "Links");
  narrow();
  const heading = (links.length < open ? "The best known of " : "") + counted(open, "link");
  return { filter, toggle, element: h("section.card.links", {}, h("h2", {}, heading), list) };
}
