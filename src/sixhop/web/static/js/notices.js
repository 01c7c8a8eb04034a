// The states that are not a result: loading, failed, and not available.

import { change, current } from "./address.js";
import { announce, h, put } from "./dom.js";
import { sentence } from "./words.js";

const HEADINGS = {
  "unknown-name": "No such page",
  "unknown-graph": "No such graph",
  "outside-failure": "The wiki did not answer",
  unavailable: "Not available for this graph",
  unreachable: "No connection",
  busy: "The server is busy",
};
const WORTH_RETRYING = ["outside-failure", "budget-spent", "unreachable", "busy"];

/** Messages mark commands with backticks. */
export const prose = (text) =>
  sentence(text).split("`").map((part, index) => (index % 2 ? h("code", {}, part) : part));

export function notice(heading, text, ...actions) {
  announce(`${heading}. ${text}`);
  return h("div.notice", {}, h("h2", {}, heading), h("p", {}, prose(text)), h("div.row", {}, actions));
}

export const action = (text, onclick) => h("button", { type: "button", onclick }, text);

export const unavailable = (reason) => notice(HEADINGS.unavailable, reason);

/** Put a suggestion wherever the state has the name that was not found. */
function correct(wrong, right) {
  const loose = (text) => text.replaceAll("_", " ").toLowerCase(); // A wiki tidies what is typed.
  const mend = (value) => (loose(value) === loose(wrong) ? right : value);
  const entries = Object.entries(current());
  change(Object.fromEntries(entries.map(([key, v]) => [key, Array.isArray(v) ? v.map(mend) : mend(v)])));
}

export function failure({ code, message, name, suggestions }) {
  const choose = (option) => (code === "unknown-graph" ? change({ graph: option }) : correct(name, option));
  const options = suggestions.map((option) => action(option, () => choose(option)));
  const retry = WORTH_RETRYING.includes(code) && action("Try again", () => change(current()));
  const text = message.replace(/(Did you mean|Choose one:) '.*$/s, (_, start) => `${start.replace(":", "")}…?`);
  const heading = message.includes("Choose one: ") ? "Which one?" : HEADINGS[code];
  return notice(heading ?? "That did not work", text, options, retry);
}

/** Fill `area` with what `build` gives. What it holds stays, dimmed, until then. */
export async function load(area, signal, waiting, build) {
  area.setAttribute("aria-busy", "true");
  area.dataset.waiting = waiting;
  let content;
  try {
    content = await build();
  } catch (error) {
    if (signal.aborted) return;
    if (!error.suggestions) throw error;
    content = failure(error);
  }
  if (signal.aborted) return;
  const focused = area.contains(document.activeElement) && document.activeElement;
  put(area, content).removeAttribute("aria-busy");
  if (focused && !focused.isConnected) {
    area.tabIndex = -1;
    const successor = document.getElementById(focused.id);
    (successor && !successor.disabled ? successor : area).focus({ preventScroll: true });
  }
}
