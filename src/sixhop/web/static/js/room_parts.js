// The pieces of a room's page.

import { h, icon, put } from "./dom.js";
import { ends } from "./score.js";
import { termList } from "./turn.js";
import { counted, hasArrived, number } from "./words.js";

const GOLDEN_ANGLE = 137.5; // Each new hue is far from those before it.
const ROWS_IN_SIGHT = 15; // Nobody scrolls a big screen, so more stand side by side.
const BACK_TERMS = { counted: "back costs a click", free: "back is free", forbidden: "no going back" };

export const clockText = (seconds) => `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;

export const hueOf = ({ id }) => ({ "--hue": (id * GOLDEN_ANGLE + 110) % 360 });

export const avatar = (player) =>
  h("span.avatar", { ...hueOf(player), "aria-hidden": "true" }, [...new Intl.Segmenter().segment(player.name)][0].segment.toUpperCase());

/** How a player's round stands, or with its `stops` how it went. What hints added comes early, as a narrow row cuts the end. */
export function progressText({ status, clicks, hints, seconds, stops, hint_clicks: moreClicks, hint_seconds: moreSeconds }) {
  const arrived = hasArrived(status);
  return [
    [
      moreClicks ? `${clicks} + ${moreClicks} clicks` : counted(clicks, "click"),
      arrived && `in ${clockText(seconds)}`,
      moreSeconds && `+ ${clockText(moreSeconds)}`,
    ].filter(Boolean).join(" "),
    hints > 0 && counted(hints, "hint"),
    !arrived && (status === "unfinished" ? stops && "did not arrive" : status),
  ].filter(Boolean).join(" · ");
}

/** Tell the style sheet how to lay out a list that may be as long as a class. */
export function inColumns(element, count, mostColumns = Infinity) {
  const columns = Math.min(Math.ceil(count / ROWS_IN_SIGHT) || 1, mostColumns);
  element.style.setProperty("--rows", Math.ceil(count / columns) || 1);
  element.dataset.columns = columns;
  element.classList.toggle("crowd", columns > 1);
}

export const removeButton = (player, remove) => remove &&
  h("button.remove", { type: "button", title: `Remove ${player.name}`, "aria-label": `Remove ${player.name}`, onclick: () => remove(player) }, icon("ban"));

export const termsOf = ({ rules, terms }) => termList(rules, [
  terms.winner === "time" ? "the best time wins" : "the fewest clicks win",
  BACK_TERMS[terms.back],
  terms.hints > 0 && `${counted(terms.hints, "hint")}, at ${terms.winner === "time" ? "15 seconds" : "a click"} each`,
]);

export const raceHeading = ({ number, card }) => h("div.race-heading", {},
  h("small", {}, `Round ${number}`),
  h("h1", {}, ends(card.source, card.target)),
  card.description && h("p.aside", { dir: "auto" }, card.description),
  termsOf(card));

/** The running table. If `remove(player)` is given, each row has a button for it. */
export function standings(myId, remove) {
  const heading = h("h2"), list = h("ol"), empty = h("p.aside", {}, "Friends appear here as they join."), rows = new Map();
  const element = h("section.card.standings", {}, heading, list, empty);

  // A row outlasts the news, or its button would be gone between a press and its release.
  function rowOf(player) {
    const [rank, note, gain, points] = [h("span.rank"), h("small"), h("small.gain"), h("strong.points")];
    const element = h(player.id === myId ? "li.me" : "li", {},
      rank, avatar(player), h("span.who", {}, h("bdi", { title: player.name }, player.name), note), gain, points, removeButton(player, remove));
    return { element, rank, note, gain, points };
  }

  function update({ players, round, previous }) {
    const runs = new Map((previous ?? round)?.outcome?.runs.map((run) => [run.player, run])), begun = round && !(round.void && round.number === 1);
    const place = ({ points, wins }) => 1 + players.findIndex((other) => other.points === points && other.wins === wins);
    put(heading, begun ? "The table" : counted(players.length, "player"));
    empty.hidden = players.length > 0;
    inColumns(element, players.length, begun ? 2 : 3);
    for (const [id, row] of rows) if (!players.some((player) => player.id === id)) (row.element.remove(), rows.delete(id));
    players.forEach((player, index) => {
      if (!rows.has(player.id)) rows.set(player.id, rowOf(player));
      const row = rows.get(player.id), run = player.progress ?? runs.get(player.id);
      if (list.children[index] !== row.element) list.insertBefore(row.element, list.children[index] ?? null);
      row.element.classList.toggle("gone", player.left);
      put(row.rank, begun ? number(place(player)) : null);
      put(row.note, [player.left && "left", run && progressText(run)].filter(Boolean).join(" · ") || null).title = row.note.textContent;
      put(row.gain, run?.points > 0 && `+${run.points}`);
      put(row.points, begun ? number(player.points) : null);
    });
  }
  return { element, update };
}

/** One line on the others, for a player who is still racing. */
export function rivals(myId) {
  const element = h("p.rivals.aside", { role: "status" });

  function update({ players }) {
    const arrived = players.filter(({ id, progress }) => id !== myId && progress?.status === "finished");
    const line = h("span", {}, arrived.length
      ? arrived.map(({ name, progress }, index) => [index ? ", " : "Arrived: ", h("bdi", {}, name), ` (${progressText(progress)})`])
      : "Nobody has arrived yet.");
    if (element.textContent !== line.textContent) put(element, line);
  }
  return { element, update };
}
