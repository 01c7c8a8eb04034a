// A room between rounds: its lobby, or the results of the last round.

import { h, put } from "./dom.js";
import { action } from "./notices.js";
import { invitation } from "./room_door.js";
import { standings } from "./room_parts.js";
import { replay } from "./room_replay.js";

/**
 * `mine` is this page's player, `entry` the form to join, and `leave` takes that player out.
 * A `host` has their `secret`, the `setup` of the next round, `remove(player)` and more `controls`.
 */
export function betweenRounds(room, { mine, entry, leave, host }) {
  const { code, round, previous } = room, scored = round?.outcome ? round : previous;
  const table = standings(mine?.id, host?.remove), results = scored && replay(scored, mine?.id), kept = h("span.aside.kept");
  const invite = invitation(code, host?.secret);
  const download = (sheet, text) => h("a.button", { href: `api/rooms/${code}/${sheet}.csv`, download: true }, text);
  const downloads = scored && [download("table", "Download the table"), download("routes", "Download the routes")];
  const greeting = mine ? ["You are in, ", h("bdi", {}, mine.name)] : host ? "Invite your friends" : "Join the race";
  const heading = h("div.headline", {},
    results ? results.heading : h("h1", {}, greeting),
    round?.void && h("p.lede", {}, `Round ${round.number} does not count. ${round.void}. The table stands.`));
  const own = [results?.share, mine && action("Leave", leave)];

  // A host's page is wide, so that a whole class and all the controls are in sight at once.
  const element = host
    ? h("div.hosting", {}, heading,
      h("div.row.centred.controls", {}, results && host.setup.shortcut, downloads, own, host.controls, kept),
      h(results ? "div.hall.after" : "div.hall.before", {},
        results
          ? [h("div.stack", {}, host.setup.element, invite), table.element, h("div.stack", {}, results.track, entry)]
          : [h("div.stack", {}, invite, entry), table.element, host.setup.element]),
      results?.routes)
    : h("div", {}, heading,
      h("div.hall", {},
        h("div.stack", {}, entry, results ? [results.track, results.routes] : invite,
          mine && h("p.aside.patience", {}, "The host starts the next round.")),
        h("div.stack", {}, h("div.row.centred.controls", {}, own), table.element,
          scored && [h("div.row.centred", {}, downloads, kept), invite])));

  function update(room) {
    table.update(room);
    results?.update(room.players);
    put(kept, `Kept until ${new Date(room.kept_until * 1000).toLocaleDateString("en-GB", { dateStyle: "long" })}`);
  }
  return { element, update };
}
