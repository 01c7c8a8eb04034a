// A race alone. The address names the race, and can be shared. The moves stay in the tab's
// storage, where the browser's Back cannot take them away.

import { BANNED, change, linkTo, rulesOf } from "./address.js";
import { ask } from "./api.js";
import { h, retitle } from "./dom.js";
import { shownName } from "./labels.js";
import { resolved } from "./nodes.js";
import { action, notice } from "./notices.js";
import { racer } from "./racer.js";
import { scoreCard, scoreText } from "./score.js";
import { shareButton } from "./share.js";
import { termList, turnPage } from "./turn.js";

const PAST_SAVING = ["graph-changed", "too-large"];

/** The address of the race itself, which tells nothing of how it went. */
export const raceAddress = (state) =>
  linkTo({ view: "play", route: state.route[0], goal: state.goal, difficulty: state.difficulty, ...rulesOf(state) });

export function soloRace(info, area, state, signal) {
  const key = `sixhop ${raceAddress({ ...state, difficulty: null })}`, rules = rulesOf(state);
  const fresh = { moves: state.route.slice(1).map((name) => `click:${name}`), version: null, sawAnswer: false };
  let game = JSON.parse(sessionStorage.getItem(key)) ?? fresh, title = "Race";
  const save = (changes) => sessionStorage.setItem(key, JSON.stringify((game = { ...game, ...changes })));

  function restart(sawAnswer) {
    save({ moves: [], version: null, sawAnswer });
    race.refresh();
  }

  function request(move) {
    const moves = move ? [...game.moves, move] : game.moves;
    return async (signal) => {
      // A race has one spelling, under which its moves are kept.
      if (raceAddress(await resolved(state, ["route", "goal", BANNED], signal)) !== raceAddress(state)) {
        change({}, { replace: true });
        return h("div");
      }
      try {
        const position = await ask("race/game", { source: state.route[0], target: state.goal, move: moves, version: game.version, ...rules }, signal);
        save({ moves, version: position.version }); // A move that got no answer was not made.
        return position;
      } catch (error) {
        if (!PAST_SAVING.includes(error.code)) throw error;
        return notice("This race cannot go on", error.message, action("Start it again", () => restart(game.sawAnswer)));
      }
    };
  }

  function draw(position, play) {
    const { source, goal, score, clicks_left: left } = position;
    const terms = termList(rules, [game.sawAnswer && "practice: you have seen the answer"]);
    const link = new URL(raceAddress(state), location).href, share = shareButton("Copy link", link);
    retitle((title = `Race from ${shownName(source)} to ${shownName(goal)}`));
    if (!score) return turnPage(info, position, play, { limited: left !== null, beneath: terms, actions: share });
    return scoreCard(score, terms, [
      h("a.button.primary", { href: linkTo({ view: "play", race: "random", difficulty: state.difficulty, ...rules }) }, "New race"),
      action("Try this one again", () => restart(true)),
      shareButton("Copy my score", scoreText(score, { ...score, clicks: score.counted }, game.sawAnswer && "I had seen the answer.", link)),
      share,
      h("a.button", { href: linkTo({ source, target: goal, ...rules }) }, "See every shortest path"),
    ]);
  }

  const race = racer(area, signal, request, draw);
  return { update: (state) => (race.update(state), title) };
}
