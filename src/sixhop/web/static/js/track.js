// A lane for each runner, on which they stand as far from the goal as they are in clicks.

import { h, put } from "./dom.js";
import { avatar, hueOf, inColumns, progressText, removeButton } from "./room_parts.js";
import { counted } from "./words.js";

/**
 * `update(runners, reach)` moves them. A runner is {id, name, left, note, page, out}.
 * If `remove(runner)` is given, each lane has a button for it.
 */
export function track(remove) {
  const scale = h("div.scale", { "aria-hidden": "true" }), list = h("ol"), lanes = new Map();
  const element = h("section.card.track", { "aria-label": "Clicks from the goal" }, scale, list);
  let length = 0;

  function laneOf(runner) {
    const [note, page, left] = [h("small"), h("bdi.at"), h("strong.left")];
    const element = h("li.lane", { ...hueOf(runner), "data-best": runner.id === 0 },
      h("span.who", {}, h("bdi", {}, runner.name), note),
      h("span.rail", {}, h("span.runner", {}, avatar(runner.id ? runner : { id: 0, name: "★" }), page)),
      h("span.end", {}, left, removeButton(runner, remove)));
    return { element, note, page, left };
  }

  function update(runners, reach) {
    // The track never shrinks, or those who stand still would seem to move.
    length = Math.max(length, reach, ...runners.map(({ left }) => left ?? 0));
    element.style.setProperty("--length", length);
    put(scale, Array.from({ length: length + 1 }, (_, i) => h("span", {}, i === length ? "Goal" : String(length - i))));
    for (const [id, lane] of lanes) if (!runners.some((runner) => runner.id === id)) (lane.element.remove(), lanes.delete(id));
    for (const runner of runners) {
      if (!lanes.has(runner.id)) list.append(lanes.set(runner.id, laneOf(runner)).get(runner.id).element);
      const lane = lanes.get(runner.id), { left, note, page, out } = runner;
      const covered = left === null ? 0 : 1 - left / length;
      lane.element.style.setProperty("--covered", covered);
      Object.assign(lane.element.dataset, { state: left === 0 ? "home" : out ? "out" : "running", half: covered > 0.5 ? 2 : 1 });
      put(lane.note, note);
      put(lane.page, page);
      put(lane.left, left === null ? "∞" : String(left)).title = left === null ? "No route leads on" : `${counted(left, "click")} from the goal`;
    }
  }
  return { element, update };
}

/** The big screen's track. Pages show only on demand, since players could follow the leader. */
export function liveTrack(remove) {
  const lanes = track(remove), box = h("input", { type: "checkbox", role: "switch", onchange: () => update(latest) });
  let latest;

  function update(room) {
    const players = (latest = room).players.filter(({ progress }) => progress);
    inColumns(lanes.element, players.length);
    lanes.update(players.toSorted((a, b) => a.id - b.id).map(({ id, name, progress }) => ({
      id, name, left: progress.left, note: progressText(progress), page: box.checked && progress.page, out: progress.status !== "unfinished",
    })), room.distance + 1);
  }
  return { element: lanes.element, update, pagesSwitch: h("label.switch", {}, box, "Show each player's page") };
}
