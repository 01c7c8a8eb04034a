// The end of a round: every route, click by click, beside the best.

import { announce, h, put } from "./dom.js";
import { shownName } from "./labels.js";
import { action } from "./notices.js";
import { avatar, clockText, inColumns, progressText } from "./room_parts.js";
import { ends, scoreText } from "./score.js";
import { shareButton } from "./share.js";
import { track } from "./track.js";
import { counted } from "./words.js";

const STEP_MS = 1100;

/** `update(players)` fills it in, and again when one of its runners is removed. */
export function replay({ number, card, outcome }, myId) {
  const distance = outcome.best_path.length - 1, start = { page: card.source, left: distance };
  const best = {
    id: 0, name: "The best route", summary: counted(distance, "click"),
    stops: outcome.best_path.map((page, index) => ({ page, left: distance - index })),
  };
  const verdict = h("h1"), lanes = h("div.rerun"), routes = h("ol"), mine = outcome.runs.find(({ player }) => player === myId);
  let shown;

  function update(players) {
    const runs = outcome.runs.flatMap((run) => players.filter(({ id }) => id === run.player)
      .map(({ id, name }) => ({ ...run, id, name, summary: progressText(run), stops: [start, ...run.stops] })));
    if (runs.length === shown) return;
    shown = runs.length;
    announce(put(verdict, verdictOn(outcome.runs, players, myId)).textContent);
    put(lanes, rerun([best, ...runs]));
    put(routes, [best, ...runs].map(routeRow));
  }

  return {
    update,
    heading: [verdict, h("p.lede", {}, `Round ${number}: `, ends(card.source, card.target))],
    track: lanes,
    routes: h("section.card.runs", {}, h("h2", {}, "Every route"), routes),
    share: mine && shareButton("Copy my score",
      scoreText(card, mine, mine.place && `Place ${mine.place} of ${outcome.runs.length}, in ${clockText(mine.seconds)}.`)),
  };
}

function verdictOn(runs, players, myId) {
  const winners = runs.filter(({ points }) => points > 0 && points === runs[0].points);
  if (!winners.length) return "Nobody made it";
  if (winners.length > 1) return "A dead heat";
  const winner = players.find(({ id }) => id === winners[0].player);
  if (!winner) return "The round is over";
  return winner.id === myId ? "You win the round" : [h("bdi", {}, winner.name), " wins the round"];
}

/** The track again, which plays once by itself and then follows a slider. */
function rerun(runs) {
  const lanes = track(), last = Math.max(...runs.map(({ stops }) => stops.length - 1)), label = h("label", { for: "click" });
  const reach = Math.max(...runs.flatMap(({ stops }) => stops.map(({ left }) => left ?? 0)));
  const slider = h("input", { id: "click", type: "range", min: 0, max: last, oninput: () => (clearTimeout(next), show(slider.valueAsNumber)) });
  let next;
  inColumns(lanes.element, runs.length, 2);

  function show(click) {
    slider.value = click;
    put(label, `Click ${click} of ${last}`);
    lanes.update(runs.map(({ id, name, stops }) => {
      const { page, left } = stops[click] ?? stops.at(-1);
      return { id, name, left, page: shownName(page), out: click >= stops.length };
    }), reach);
  }

  function play(click = 0) {
    clearTimeout(next);
    show(click);
    if (click < last) next = setTimeout(() => slider.isConnected && play(click + 1), STEP_MS);
  }

  play(matchMedia("(prefers-reduced-motion: reduce)").matches ? last : 0);
  lanes.element.append(h("div.row.scrubber", {}, action("Replay", () => play()), slider, label));
  return lanes.element;
}

function routeRow(run) {
  const { id, name, summary, stops } = run, distance = stops[0].left;
  return h("li", {},
    avatar(id ? run : { id, name: "★" }),
    h("span.who", {}, h("bdi", {}, name), " ", h("small", {}, summary)),
    h("div.route", {}, stops.map(({ page, left, verdict }) =>
      h("span.step", { "--along": Math.max(1 - (left ?? distance) / distance, 0), "data-kind": verdict },
        h(left === 0 ? "span.page.fixed" : "span.page", {},
          h("bdi", {}, shownName(page)), ["wasted", "back"].includes(verdict) && h("small", {}, ` ${verdict}`))))));
}
