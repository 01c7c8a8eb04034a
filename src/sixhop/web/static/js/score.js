// The end of a race: the player's route beside the best one.

import { linkTo, rulesOf } from "./address.js";
import { announce, h } from "./dom.js";
import { shownName } from "./labels.js";
import { copyButton, figure, trail } from "./parts.js";
import { number, plural } from "./words.js";

const VERDICTS = {
  perfect: "A perfect race",
  finished: "You made it",
  unfinished: "Not this time",
  invalid: "This route breaks the rules",
};

export function scoreCard(score, state) {
  const { clicks, distance, wasted, source, target } = score, hints = parseInt(state.hints) || 0;
  const settings = { view: "play", difficulty: state.difficulty, ...rulesOf(state) };
  announce(VERDICTS[score.status]);
  return [
    h("h1", {}, VERDICTS[score.status]),
    h("div.card.result", {},
      h("div.summary", {},
        figure(number(clicks.length), plural(clicks.length, "click")),
        distance !== null && figure(number(distance), "at best"),
        figure(number(wasted), "wasted"),
        figure(number(hints), plural(hints, "hint")),
        h("div.row", {}, copyButton())),
      h("div.routes", {},
        trail("Your route", [[source], ...clicks.map((click) => [click.target, comment(click), click.verdict])]),
        score.best_path && trail("The best route", score.best_path.map((name) => [name])))),
    h("div.row.centred", {},
      h("a.button.primary", { href: linkTo({ ...settings, race: "random" }) }, "New race"),
      h("a.button", { href: linkTo({ ...settings, route: [source], goal: target }) }, "Try this one again"),
      h("a.button", { href: linkTo({ source, target, ...rulesOf(state) }) }, "See every shortest path")),
  ];
}

function comment({ verdict, best }) {
  return verdict === "wasted" && best !== null ? `wasted: ${shownName(best)} was closer` : verdict;
}
