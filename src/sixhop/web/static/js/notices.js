// The states that are not a result: waiting, failed, and not available.

import { BOTH_WAYS, NO_RULES, TAG_LISTS, change, current, hasRules } from "./address.js";
import { problem } from "./api.js";
import { announce, h, put } from "./dom.js";
import { nodeChooser } from "./nodes.js";
import { RULES } from "./rule_table.js";
import { counted, sentence } from "./words.js";

const PROBLEM_HEADINGS = {
  "unknown-name": "Not found",
  "unknown-graph": "No such graph",
  "outside-failure": "The source did not answer",
  "budget-spent": "No answer yet",
  "server-failure": "The server failed",
  unavailable: "Not available for this graph",
  "no-map": "No map yet",
  unreachable: "No connection",
  busy: "The server is busy",
  stopped: "Stopped",
};
const WORTH_RETRYING = ["outside-failure", "budget-spent", "server-failure", "unreachable", "busy", "stopped"];
const SECONDS_BEFORE_STOP = 2;

/** Messages mark commands and parameters with backticks. A rule is called what its control is. */
export const prose = (text) => sentence(text).split("`").map((part, index) => (index % 2 ? term(part) : part));

function term(name) {
  const label = RULES.find((rule) => rule.name === name)?.wording.label;
  return label ? `“${label}”` : h("code", {}, name);
}

export function notice(heading, text, ...actions) {
  const paragraph = h("p", {}, prose(text));
  announce(`${heading}. ${paragraph.textContent}`);
  return h("div.notice", {}, h("h2", {}, heading), paragraph, h("div.row", {}, actions));
}

export const action = (text, onclick) => h("button", { type: "button", onclick }, text);

export const unavailable = (reason) => notice(PROBLEM_HEADINGS.unavailable, reason);

export const clearRulesAction = () =>
  hasRules(current()) && action("Clear the rules", () => change({ via: [], ...NO_RULES }));

/** For an answer whose note says that only direction blocks the way. */
export const bothWaysAction = ({ note }) =>
  note?.includes(BOTH_WAYS) && action("Follow links both ways", () => change({ [BOTH_WAYS]: true }));

/** For a name that did not go through `resolved`, such as a tag: mend the first place that has it. */
function mendFirst(wrong, right) {
  const { graph, view, ...rest } = current();
  const places = [...TAG_LISTS.map((list) => [list, rest[list]]), ...Object.entries(rest)];
  const [field, value] = places.find(([, value]) => [value].flat().includes(wrong)) ?? [];
  if (field) change({ [field]: Array.isArray(value) ? value.with(value.indexOf(wrong), right) : right });
}

/** Show a problem, with each way on from it. `rows` may describe its suggestions. */
export function failure(error, retry = () => change(current())) {
  const { code, message, name, suggestions, ambiguous, role, removable } = error;
  const { rows = suggestions.map((name) => ({ name })), mend = (right) => mendFirst(name, right) } = error;
  const choose = code === "unknown-graph" ? (graph) => change({ graph }) : mend;
  const text = !rows.length ? message : message.replace(/Did you mean ['"].*['"]\?/s, "Did you mean…?").replace(/Choose one: .*$/s, "Choose one");
  const question = role ? `Which one is the ${role}?` : "Which one?";
  return notice(ambiguous ? question : PROBLEM_HEADINGS[code] ?? "That did not work", text,
    rows.length > 0 && nodeChooser(rows, choose),
    removable && action("Leave it out", () => mend()),
    code.startsWith("bad-") && clearRulesAction(),
    WORTH_RETRYING.includes(code) && action("Try again", retry));
}

/** Say what is awaited. After a while, add for how long, and a way to stop. */
function waitingSign(text, signal, stop) {
  const elapsed = h("small"), sign = h("div.waiting", {}, h("span", { role: "status" }, text), elapsed);
  let seconds = 0;
  const clock = setInterval(() => {
    if (++seconds === SECONDS_BEFORE_STOP) sign.append(action("Stop", stop));
    if (seconds >= SECONDS_BEFORE_STOP) put(elapsed, counted(seconds, "second"));
  }, 1000);
  signal.addEventListener("abort", () => (clearInterval(clock), sign.remove()));
  return sign;
}

/**
 * Fill `area` with what `build(signal)` gives, or with its problem and a way to try again.
 * What the area holds stays, dimmed, until then. Tells whether the result is now shown.
 * `failed(problem)` may give other content for a problem.
 */
export async function load(area, signal, waiting, build, failed = (error) => failure(error, () => load(area, signal, waiting, build))) {
  const attempt = new AbortController(), ended = AbortSignal.any([signal, attempt.signal]);
  if (signal.aborted) return false;
  const stopping = new Promise((_, reject) => area.append(
    waitingSign(waiting, ended, () => reject(problem("stopped", "You stopped this before it had an answer")))));
  area.setAttribute("aria-busy", "true");
  let content, succeeded = true;
  try {
    content = await Promise.race([build(ended), stopping]);
  } catch (error) {
    if (signal.aborted) return false;
    if (!error.suggestions) reportError(error);
    content = failed(error.suggestions ? error : problem("page", "This page has a fault. Reloading it may help"));
    succeeded = false;
  }
  if (signal.aborted) return false;
  const focused = area.contains(document.activeElement) && document.activeElement;
  attempt.abort();
  put(area, content).removeAttribute("aria-busy");
  if (focused) {
    area.tabIndex = -1;
    const successor = focused.isConnected ? focused : document.getElementById(focused.id);
    (successor && !successor.disabled ? successor : area).focus({ preventScroll: true });
  }
  return succeeded;
}

/** An area whose `show(key, signal, build)` loads only if it does not yet show that key. */
export function keptArea(element, waiting) {
  let shownKey;
  async function show(key, signal, build) {
    const wanted = JSON.stringify([key]);
    if (wanted === shownKey) return;
    shownKey = undefined;
    if (await load(element, signal, waiting, build)) shownKey = wanted;
  }
  return { element, show };
}
