// One page of a race: its prose, its links, and hints.

import { change, linkTo, visit } from "./address.js";
import { announce, h, put } from "./dom.js";
import { shownName } from "./labels.js";
import { action } from "./notices.js";
import { outsideLink, route } from "./parts.js";
import { articleUrl, counted, folded, number } from "./words.js";

const LISTED = 300;
const TAGS = { paragraph: "p", heading: "h3", item: "p.item" };

/** `best` is the best route from here, if a hint was asked for. */
export function turnPage(info, turn, state, best) {
  const addressOf = (name) => linkTo({ ...state, hint: null, route: [...state.route, name] });
  const link = (name, words) =>
    h(name === turn.goal ? "a.goal" : "a", { href: addressOf(name), title: shownName(name) }, words);
  const hint = best && h("p.hint", {}, hintText(best, state.hint, (name) => link(name, shownName(name))));
  const blocks = turn.text.map(([kind, runs]) =>
    h(TAGS[kind], { dir: "auto" }, runs.map(([words, target]) => (target ? link(target, words) : words))));
  announce(hint ? hint.textContent : `Now on ${shownName(turn.page)}.`);

  return [
    h("div.card.scoreboard", {},
      h("div", {}, h("small", {}, "Get to"), h("strong.to", { id: "goal" }, shownName(turn.goal))),
      h("div", {}, h("small", {}, "Clicks"), h("strong", { id: "clicks" }, number(state.route.length - 1))),
      h("div.row", {},
        hintButton(state),
        action("Give up", () => change({ done: 1 }))),
      state.route.length > 1 && route(state.route, { finished: false }),
      hint),
    h("div.turn", {},
      h("article.card", {}, h("h2", {}, outsideLink(articleUrl(info, turn.page), shownName(turn.page))), blocks),
      linkList(turn, link, (name) => visit(addressOf(name)))),
  ];
}

/** The first hint says how far the goal is, and the second where to click. */
function hintText(best, level, link) {
  if (best.distance === null) return "No route leads to the goal from here. Go back.";
  const next = level > 1 && [" Try ", link(String(best.best_path[1])), "."];
  return [`The goal is ${counted(best.distance, "click")} away.`, next];
}

function hintButton({ hint, hints }) {
  const more = (count) => (parseInt(count) || 0) + 1;
  return h("button", {
    type: "button", id: "hint", disabled: hint > 1,
    onclick: () => change({ hint: more(hint), hints: more(hints) }, { replace: true }),
  }, hint ? "Another hint" : "Hint");
}

function linkList(turn, link, follow) {
  const order = new Intl.Collator(undefined, { numeric: true });
  const links = turn.links.toSorted((a, b) => order.compare(shownName(a), shownName(b)));
  const list = h("ul");
  let matching = [];

  function filter(text) {
    matching = links.filter((name) => folded(shownName(name)).includes(folded(text)));
    const hidden = matching.length - LISTED;
    put(list, matching.slice(0, LISTED).map((name) => h("li", {}, link(name, shownName(name)))),
      hidden > 0 && h("li.aside", {}, `and ${number(hidden)} more: type to narrow them down`),
      !matching.length && h("li.aside", {}, links.length ? "No link matches." : "A dead end. Go back."));
  }
  filter("");

  const some = links.length < turn.open_links ? "The best known of " : "";
  return h("section.card.links", {},
    h("label", { for: "filter" }, some + counted(turn.open_links, "link")),
    h("input", {
      id: "filter", type: "search", placeholder: "Filter, then Enter", autocomplete: "off",
      oninput: ({ target }) => filter(target.value),
      onkeydown: ({ key, target }) => key === "Enter" && target.value && matching.length && follow(matching[0]),
    }),
    list);
}
