// The pieces of a room's page.

import { linkTo } from "./address.js";
import { h, icon, put } from "./dom.js";
import { prose } from "./notices.js";
import { ends } from "./score.js";
import { shareButton } from "./share.js";
import { rulesInForce } from "./turn.js";
import { counted, number } from "./words.js";

const GOLDEN_ANGLE = 137.5; // Each new hue is far from those before it.
const ONLY_HERE = /^(localhost|127\..*|0\.0\.0\.0|\[::1?\])$/;
const BACK_TERMS = { counted: "back costs a click", free: "back is free", forbidden: "no going back" };

export const clockText = (seconds) => `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;

export const hueOf = ({ id }) => ({ "--hue": (id * GOLDEN_ANGLE + 110) % 360 });

export const avatar = (player) =>
  h("span.avatar", { ...hueOf(player), "aria-hidden": "true" }, [...new Intl.Segmenter().segment(player.name)][0].segment.toUpperCase());

/** How a player's round stands, or how it went. */
export function progressText({ status, clicks, hints, seconds }) {
  const arrived = ["finished", "perfect"].includes(status);
  return [
    counted(clicks, "click"),
    hints > 0 && counted(hints, "hint"),
    arrived ? `arrived in ${clockText(seconds)}` : status !== "unfinished" && status,
  ].filter(Boolean).join(" · ");
}

export const termsOf = ({ rules, terms }) => rulesInForce(rules, [
  terms.winner === "time" ? "the best time wins" : "the fewest clicks win",
  BACK_TERMS[terms.back],
  terms.hints > 0 && `${counted(terms.hints, "hint")}, at ${terms.winner === "time" ? "15 seconds" : "a click"} each`,
]);

export const raceHeading = ({ number, card }) => h("div.race-heading", {},
  h("small", {}, `Round ${number}`),
  h("h1", {}, ends(card.source, card.target)),
  card.description && h("p.aside", { dir: "auto" }, card.description),
  termsOf(card));

/** The one link for players, as it is typed. */
export const joinAddress = (code) => [location.host + new URL("room/", location).pathname, h("strong", {}, code)];

/** That link, to be copied. A host also gets the big screen's, which holds their secret. */
export function invitation(code, hostSecret) {
  const url = new URL(`room/${code}`, location), screen = linkTo({ view: "play", room: code, screen: 1 });
  return h("section.card.invitation", { "aria-label": "Invitation" },
    h("p", {}, h("small", {}, "Join at"), h("span.url", { id: "invitation" }, joinAddress(code))),
    h("div.row.centred", {}, shareButton("Copy the link", url.href)),
    hostSecret && ONLY_HERE.test(location.hostname) && h("p.aside", {},
      prose("This address works only on this computer. For friends on your network, start `sixhop serve` with `--host` and this computer's address there")),
    hostSecret && h("details", {},
      h("summary", {}, "The big screen"),
      h("p.aside", {}, "It shows each player's distance left. Its link makes whoever has it a host, so keep it from the players."),
      h("div.row.centred", {},
        h("a.button", { href: `./${screen}`, target: "_blank" }, "Open it here"),
        shareButton("Copy its secret link", `${new URL(screen, location)}#host=${hostSecret}`))));
}

export function joinForm(join) {
  const name = h("input", { id: "name", required: true, maxlength: 24, autocomplete: "nickname", dir: "auto", enterkeyhint: "go" });
  const button = h("button.primary", {}, "Join"), trouble = h("p.to", { role: "alert" });

  async function submit(event) {
    event.preventDefault();
    button.disabled = true;
    await join(name.value).catch((error) => (put(trouble, prose(error.message)), name.focus()));
    button.disabled = false;
  }
  return h("form.card.join", { onsubmit: submit }, h("label", { for: "name" }, "To play, give your name"), name, button, trouble);
}

/** The running table. If `remove(player)` is given, each row has a button for it. */
export function standings(myId, remove) {
  const element = h("section.card.standings");

  function update({ players, round }) {
    const gains = new Map(round?.outcome?.runs.map(({ player, points }) => [player, points]));
    const place = ({ points, wins }) => 1 + players.findIndex((other) => other.points === points && other.wins === wins);
    put(element,
      h("h2", {}, round ? "The table" : counted(players.length, "player")),
      players.length ? h("ol", {}, players.map((player) => h(player.id === myId ? "li.me" : "li", {},
        round && h("span.rank", {}, number(place(player))),
        avatar(player),
        h("span.who", {}, h("bdi", {}, player.name), player.progress && h("small", {}, progressText(player.progress))),
        gains.get(player.id) > 0 && h("small.gain", {}, `+${gains.get(player.id)}`),
        round && h("strong.points", {}, number(player.points)),
        remove && h("button.ban", { type: "button", "aria-label": `Remove ${player.name}`, onclick: () => remove(player) }, icon("ban")))))
        : h("p.aside", {}, "Friends appear here as they join."));
  }
  return { element, update };
}

/** One line on the others, for a player who is still racing. */
export function rivals(myId) {
  const element = h("p.rivals.aside", { role: "status" });

  function update({ players }) {
    const arrived = players.filter(({ id, progress }) => id !== myId && progress.status === "finished");
    const line = h("span", {}, arrived.length
      ? arrived.map(({ name, progress }, index) => [index ? ", " : "Arrived: ", h("bdi", {}, name), ` in ${counted(progress.clicks, "click")}`])
      : "Nobody has arrived yet.");
    if (element.textContent !== line.textContent) put(element, line);
  }
  return { element, update };
}
