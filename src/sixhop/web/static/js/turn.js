// One page of a race: its prose, its links, and hints.

import { change, current, linkTo, rulesOf, visit } from "./address.js";
import { ask } from "./api.js";
import { announce, h, put } from "./dom.js";
import { action } from "./notices.js";
import { outsideLink, route } from "./paths.js";
import { articleUrl, counted, labelled, number } from "./words.js";

const LISTED = 300;
const TAGS = { paragraph: "p", heading: "h3", item: "p.item" };
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

export function turnPage(info, turn, state) {
  const shown = (name) => labelled(name, turn.labels);
  const addressOf = (name) => linkTo({ ...current(), route: [...state.route, name] });
  const link = (name, words) =>
    h(name === turn.goal ? "a.goal" : "a", { href: addressOf(name), title: shown(name) }, words);
  const hint = h("p.hint", { role: "status" });
  const blocks = turn.text.map(([kind, runs]) =>
    h(TAGS[kind], { dir: "auto" }, runs.map(([words, target]) => (target ? link(target, words) : words))));
  announce(`Now on ${shown(turn.page)}.`);

  return [
    h("div.card.scoreboard", {},
      h("div", {}, h("small", {}, "Get to"), h("strong.to", { id: "goal" }, shown(turn.goal))),
      h("div", {}, h("small", {}, "Clicks"), h("strong", { id: "clicks" }, number(state.route.length - 1))),
      h("div.row", {},
        hintButton(turn, state, hint, (name) => link(name, shown(name))),
        action("Give up", () => change({ done: 1 }))),
      state.route.length > 1 && route(state.route, turn.labels),
      hint),
    h("div.turn", {},
      h("article.card", {}, h("h2", {}, outsideLink(articleUrl(info, turn.page), shown(turn.page))), blocks),
      linkList(turn, shown, link, (name) => visit(addressOf(name)))),
  ];
}

/** The first hint says how far the goal is, and the second where to click. */
function hintButton(turn, state, area, link) {
  let given = 0;
  const button = action("Hint", async () => {
    try {
      const best = await ask("race/score", { route: [turn.page], goal: turn.goal, ...rulesOf(state) });
      if (best.distance === null) return put(area, "No route leads to the goal from here. Go back.");
      put(area, `The goal is ${counted(best.distance, "click")} away.`,
        given > 0 && [" Try ", link(String(best.best_path[1])), "."]);
    } catch (error) {
      return put(area, error.message);
    }
    if (given++ < 2) history.replaceState(null, "", linkTo({ ...current(), hints: (parseInt(current().hints) || 0) + 1 }));
    put(button, "Another hint");
  });
  return button;
}

function linkList(turn, shown, link, follow) {
  const order = new Intl.Collator(undefined, { numeric: true });
  const links = turn.links.toSorted((a, b) => order.compare(shown(a), shown(b)));
  const list = h("ul");
  let matching = [];

  function filter(text) {
    matching = links.filter((name) => folded(shown(name)).includes(folded(text)));
    const hidden = matching.length - LISTED;
    put(list, matching.slice(0, LISTED).map((name) => h("li", {}, link(name, shown(name)))),
      hidden > 0 && h("li.aside", {}, `and ${number(hidden)} more: type to narrow them down`),
      !matching.length && h("li.aside", {}, links.length ? "No link matches." : "A dead end. Go back."));
  }
  filter("");

  const some = links.length < turn.open_links ? `The best known of ` : "";
  return h("section.card.links", {},
    h("label", { for: "filter" }, some + counted(turn.open_links, "link")),
    h("input", {
      id: "filter", type: "search", placeholder: "Filter, then Enter", autocomplete: "off",
      oninput: ({ target }) => filter(target.value),
      onkeydown: ({ key, target }) => key === "Enter" && target.value && matching.length && follow(matching[0]),
    }),
    list);
}
