// The race view: choose a race, click through it, and see the score.

import { change, current, linkTo, rulesOf, visit } from "./address.js";
import { ask } from "./api.js";
import { h, put } from "./dom.js";
import { load } from "./notices.js";
import { rulesPanel } from "./rules.js";
import { scoreCard } from "./score.js";
import { turnPage } from "./turn.js";

const DIFFICULTIES = { easy: "Easy · 2 links", medium: "Medium · 3 links", hard: "Hard · 4 links" };
const today = () => new Date().toISOString().slice(0, 10); // In UTC, so that all share one race.

export function playView(info) {
  const element = h("div.play");
  const lobby = lobbyOf(info);

  async function start(state, signal) {
    const seed = state.race === "random" ? null : state.race;
    const race = await ask("race", { seed, difficulty: state.difficulty, ...rulesOf(state) }, signal);
    change({ race: race.seed, route: [race.source], goal: race.target }, { replace: true });
  }

  async function proceed(state, signal) {
    const { route, goal } = state, rules = rulesOf(state);
    const turn = await ask("race/turn", { page: route.at(-1), goal, ...rules }, signal);
    if (turn.page === turn.goal || state.done) {
      return scoreCard(await ask("race/score", { route, goal, ...rules }, signal), state);
    }
    const best = state.hint ? await ask("race/score", { route: [turn.page], goal, ...rules }, signal) : null;
    scrollTo(0, 0);
    return turnPage(info, turn, state, best);
  }

  function update(state, signal) {
    const playing = Boolean(state.goal && state.route.length);
    if (playing) load(element, signal, "Opening the page…", (signal) => proceed(state, signal));
    else if (state.race) load(element, signal, "Drawing a race…", (signal) => start(state, signal));
    else {
      lobby.update(state);
      if (!lobby.element.isConnected) put(element, lobby.element);
      element.removeAttribute("aria-busy");
    }
    return playing && `Race from ${state.route[0]} to ${state.goal}`;
  }
  return { element, update };
}

function lobbyOf(info) {
  const rules = rulesPanel(info, ["avoid"], (changes) => change(changes, { replace: true }));
  const levels = Object.keys(DIFFICULTIES).map((value) => h("input", {
    type: "radio", name: "difficulty", value,
    onchange: () => change({ difficulty: value }, { replace: true }),
  }));
  const offer = (race, title, text) => h("button.card.offer",
    { type: "button", onclick: () => visit(linkTo({ ...current(), ...rules.pending(), race: race() })) },
    h("strong", {}, title), h("span", {}, text));

  const element = h("div", {},
    h("h1", {}, "Race from one page to another"),
    h("p.lede", {}, "Click only the links on each page, and arrive in as few clicks as you can."),
    h("div.offers", {},
      offer(today, "Today's race", "The same for everyone with this graph and these rules."),
      offer(() => "random", "Random race", "Two well-known pages, with a way between them.")),
    h("div.card", {},
      h("div.levels", { role: "radiogroup", "aria-label": "Difficulty" },
        levels.map((level) => h("label", {}, level, DIFFICULTIES[level.value]))),
      rules.element));

  function update(state) {
    rules.update(state);
    for (const level of levels) level.checked = level.value === (state.difficulty ?? "medium");
  }
  return { element, update };
}
