// A lane for each runner, on which they stand as far from the goal as they are in clicks.

import { h, put } from "./dom.js";
import { avatar, hueOf, progressText } from "./room_parts.js";
import { counted } from "./words.js";

const LANES_IN_SIGHT = 13; // Nobody scrolls a big screen, so more stand side by side.

/** `update(runners, reach)` moves them. A runner is {id, name, left, note, page, out}. */
export function track() {
  const scale = h("div.scale", { "aria-hidden": "true" }), list = h("ol"), lanes = new Map();
  const element = h("section.card.track", { "aria-label": "Clicks from the goal" }, scale, list);
  let length = 0;

  function laneOf(runner) {
    const [note, page, left] = [h("small"), h("bdi.at"), h("strong.left")];
    const element = h("li.lane", { ...hueOf(runner), "data-best": runner.id === 0 },
      h("span.who", {}, h("bdi", {}, runner.name), note),
      h("span.rail", {}, h("span.runner", {}, avatar(runner.id ? runner : { id: 0, name: "★" }), page)),
      left);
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
export function liveTrack() {
  const lanes = track(), box = h("input", { type: "checkbox", role: "switch", onchange: () => update(latest) });
  let latest;

  function update(room) {
    const { players, distance } = (latest = room), columns = Math.ceil(players.length / LANES_IN_SIGHT);
    lanes.element.style.setProperty("--rows", Math.ceil(players.length / columns));
    lanes.element.classList.toggle("crowd", columns > 1);
    lanes.update(players.toSorted((a, b) => a.id - b.id).map(({ id, name, progress }) => ({
      id, name, left: progress.left, note: progressText(progress), page: box.checked && progress.page, out: progress.status !== "unfinished",
    })), distance + 1);
  }
  return { element: lanes.element, update, pagesSwitch: h("label.switch", {}, box, "Show each player's page") };
}
