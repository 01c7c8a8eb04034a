// The end of a race alone: the player's route beside the best one.

import { announce, h } from "./dom.js";
import { shownName } from "./labels.js";
import { figure, trail } from "./parts.js";
import { counted as countOf, hasArrived, number, plural } from "./words.js";

const VERDICTS = { perfect: "A perfect race", finished: "You made it", "out of clicks": "Out of clicks" };

/** `beneath` goes under the heading, and `actions` at the end. */
export function scoreCard(score, beneath, actions) {
  const { clicks, counted, distance, wasted, hints, source, target } = score;
  const verdict = VERDICTS[score.status] ?? "Not this time";
  announce(verdict);
  return h("div.score", {},
    h("h1", {}, verdict),
    h("p.lede", {}, ends(source, target)),
    beneath,
    h("div.card.result", {},
      h("div.summary", {},
        figure(number(counted), plural(counted, "click")),
        distance !== null && figure(number(distance), "at best"),
        figure(number(wasted), "wasted"),
        figure(number(hints), plural(hints, "hint"))),
      h("div.routes", {},
        trail("Your route", [[source], ...clicks.map((click) => [click.target, comment(click), click.verdict])]),
        score.best_path && trail("The best route", score.best_path.map((name) => [name])))),
    h("div.row.centred.onward", {}, actions));
}

export const ends = (source, target) =>
  [h("bdi.from", {}, shownName(source)), " → ", h("bdi.to", {}, shownName(target))];

/** A score to post. It names no page on the way, nor anything from which the distance follows. */
export function scoreText({ source, target }, { status, clicks, hints }, ...more) {
  const effort = countOf(clicks, "click") + (hints ? ` and ${countOf(hints, "hint")}` : "");
  const verdict = hasArrived(status) ? `I made it with ${effort}.` : `I did not make it, after ${effort}.`;
  return [`sixhop race: ${shownName(source)} → ${shownName(target)}.`, verdict, ...more].filter(Boolean).join(" ");
}

function comment({ verdict, best }) {
  return verdict === "wasted" && best !== null ? `wasted: ${shownName(best)} was closer` : verdict;
}
