// The Play view: the lobby, a race alone, or a room.

import { change, linkTo, rulesOf, untilChange, visit } from "./address.js";
import { ask, problem } from "./api.js";
import { h, put } from "./dom.js";
import { load } from "./notices.js";
import { raceForm } from "./race_form.js";
import { roomPage } from "./room.js";
import { openRoom, takeSecrets } from "./room_api.js";
import { codeForm, codePage } from "./room_door.js";
import { raceAddress, soloRace } from "./solo.js";
import { nameHint } from "./words.js";

const today = () => new Date().toISOString().slice(0, 10); // In UTC, so that all share one race.

export function playView(info) {
  const element = h("div.play");
  let showing = {};

  /** A part lasts across changes of the address that keep its key, and while it is on the page. */
  function partFor(state) {
    const alone = !info.rooms_only;
    if (state.room) return [`room ${state.room} ${state.screen}`, roomPage];
    if (state.room === "") return ["code", codePage];
    if (alone && state.goal && state.route.length) return [raceAddress(state), soloRace];
    return alone && state.race ? [location.search, drawing] : ["lobby", lobby];
  }

  function update(state, signal) {
    takeSecrets(state.room);
    const [key, create] = partFor(state);
    if (key !== showing.key) {
      showing.life?.abort();
      const life = new AbortController(), area = h("div");
      put(element, area);
      showing = { key, life, ...create(info, area, state, life.signal) };
    }
    return showing.update(state, signal);
  }

  new MutationObserver((_, observer) => element.isConnected || (showing.life?.abort(), observer.disconnect()))
    .observe(document.querySelector("main"), { childList: true });
  return { element, update };
}

async function drawnEnds(state, signal) {
  const seed = state.race === "random" ? null : state.race;
  const race = await ask("race", { seed, difficulty: state.difficulty, ...rulesOf(state) }, signal);
  return { route: [race.source], goal: race.target };
}

function drawing(_info, area, state, signal) {
  load(area, signal, "Drawing a race…", async (signal) => {
    change({ race: null, ...(await drawnEnds(state, signal)) }, { replace: true });
  });
  return { update() {} };
}

function lobby(info, area) {
  const form = raceForm(info, nameHint(info), ownRace);
  const go = (state) => visit(linkTo({ view: "play", ...state }));
  const host = () => form.attempt(async ({ source, target, ...settings }) => go({ ...settings, room: await openRoom() }));
  const offer = (title, text, onclick) =>
    h("button.card.offer", { type: "button", onclick }, h("strong", {}, title), h("span", {}, text));

  /** The lobby stays until there is a race, so that a rule which fails can be mended in it. */
  const drawn = (race) => form.attempt(({ source, target, ...settings }) =>
    load(form.trouble, untilChange(), "Drawing a race…", async (signal) => go({ ...settings, ...(await drawnEnds({ ...settings, race }, signal)) })));

  function ownRace() {
    const empty = form.boxes.find((box) => !box.value());
    if (empty) return empty.input.focus();
    form.attempt(async ({ source, target, ...settings }) => {
      const { source: route, goal, hint, clicks_left: limit } = await ask("race/game", { source, target, move: "distance", ...rulesOf(settings) });
      if (!hint?.left || hint.left > (limit ?? Infinity)) {
        throw problem("no-race", route === goal ? "The start and the goal are the same page" : "Under these rules no route leads from that start to that goal");
      }
      go({ ...settings, route, goal });
    });
  }

  const submitting = (work) => ({ onsubmit: (event) => (event.preventDefault(), work()) });
  put(area,
    h("h1", {}, "Race from one page to another"),
    h("p.lede", {}, "Click only the links on each page, and arrive in as few clicks as you can."),
    h("div.stack", {},
      h("div.offers", {},
        !info.rooms_only && [
          offer("Today's race", "The same for everyone with this graph and these rules.", () => drawn(today())),
          offer("Random race", "Two well-known pages, with a way between them.", () => drawn("random")),
        ],
        offer("Host a room", "Race your friends, round after round, with one link.", host)),
      form.trouble,
      !info.rooms_only && h("form.card.setting", submitting(ownRace),
        form.rules,
        h("h2", {}, "Or choose the ends yourself"),
        h("div.ends.own", {}, form.ends, h("button.primary", {}, "Race"))),
      codeForm("Have a room's code?")));
  return { update: form.update };
}
