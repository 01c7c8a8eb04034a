// The whole state of the page is its query string, so that any state can be shared and Back works.
// A view keeps no copy: it calls `change`, and is then given the new state to show.

import { RULES } from "./rule_table.js"; // The server writes it from base/rule_table.py.

const namesOf = (rules) => rules.map(({ name }) => name);
const LIST_PARAMETERS = ["via", "names", "tags", "route", "path", "hide", ...namesOf(RULES.filter((rule) => rule.is_list))];
const FIRST_PAGES = { page: null, out: null, in: null };

/** The state in which no rule is set. */
export const NO_RULES = Object.fromEntries(RULES.map((rule) => [rule.name, rule.is_list ? [] : null]));

/** The rules that the page sets or reads outside their controls, by what they do. */
export const BANNED = RULES.find(({ takes, effect }) => takes === "nodes" && effect === "bans").name;
export const LIMIT = RULES.find(({ effect }) => effect === "length").name;
export const BOTH_WAYS = RULES.find(({ takes, effect }) => takes === "flag" && effect === "links").name;
export const ONLY_LINKS = RULES.find(({ is_list, effect }) => is_list && effect === "links").name;
export const TAG_LISTS = ["tags", ...namesOf(RULES.filter(({ takes }) => takes === "tags"))];

let visitUnderWay = new AbortController();

export function current() {
  const query = new URLSearchParams(location.search);
  const lists = LIST_PARAMETERS.map((name) => [name, query.getAll(name)]);
  return { ...Object.fromEntries(query), ...Object.fromEntries(lists) };
}

export function queryOf(values) {
  const pairs = Object.entries(values).flatMap(([name, value]) => [value].flat().map((v) => [name, v]));
  return new URLSearchParams(pairs.filter(([, value]) => ![undefined, null, false].includes(value)));
}

/** The address of a state of the current graph. */
export function linkTo(state) {
  return `?${queryOf({ graph: current().graph, ...state })}`;
}

/** Note in the history's present entry how far the page is scrolled. */
export const markPlace = () => history.replaceState({ top: scrollY }, "");

export function visit(address, { replace = false } = {}) {
  const same = new URL(address, location).href === location.href;
  const adds = !replace && !same;
  if (adds) markPlace();
  history[adds ? "pushState" : "replaceState"](null, "", address);
  dispatchEvent(new PopStateEvent("popstate"));
}

/** Change some of the state. Any change but paging starts again from the first page of each list. */
export function change(changes, options) {
  const isPaging = Object.keys(changes).every((name) => name in FIRST_PAGES);
  visit(linkTo({ ...current(), ...(isPaging || FIRST_PAGES), ...changes }), options);
}

/** Spell the same state more exactly, without showing it again. */
export function respell(changes) {
  history.replaceState(history.state, "", linkTo({ ...current(), ...changes }));
}

/** Call `show(state, signal)` now and after each change. The next change aborts the signal. */
export function followAddress(show) {
  function arrive() {
    visitUnderWay.abort();
    visitUnderWay = new AbortController();
    show(current(), visitUnderWay.signal);
  }
  addEventListener("popstate", arrive);
  arrive();
}

/** A signal that the next change of the state aborts. */
export const untilChange = () => visitUnderWay.signal;

const partOfState = (state, names) => Object.fromEntries(names.map((name) => [name, state[name]]));

export const rulesOf = (state) => partOfState(state, Object.keys(NO_RULES));

export const hasRules = (state) => queryOf({ via: state.via, ...rulesOf(state) }).size > 0;

/** What the user has asked, which goes along to another view or graph. */
export const carried = (state) =>
  ({ ...partOfState(state, ["source", "target", "via", "name", "start", "until"]), ...rulesOf(state) });
