// Set a race: its ends, if they are not to be drawn, its difficulty and its rules.

import { BANNED, change, current, respell, rulesOf } from "./address.js";
import { combobox } from "./combobox.js";
import { h, put } from "./dom.js";
import { described, resolved } from "./nodes.js";
import { failure } from "./notices.js";
import { rulesPanel } from "./rules.js";

const DIFFICULTIES = { easy: "Easy · 2 links", medium: "Medium · 3 links", hard: "Hard · 4 links" };

/** The rules and the difficulty are in the address. The ends are not, as a host keeps them secret. */
export function raceForm(info, placeholder, submit) {
  const rules = rulesPanel(info, (changes) => change(changes, { replace: true }), { race: true });
  const boxes = [["source", "From"], ["target", "To"]].map(([id, label]) =>
    combobox(info, { id, label, placeholder, onchoose: () => after(id).focus() }));
  const after = (id) => (id === "source" ? boxes[1].input : boxes[1].input.form.querySelector("button.primary"));
  const levels = Object.keys(DIFFICULTIES).map((value) => h("input", {
    type: "radio", name: "difficulty", value, onchange: () => change({ difficulty: value }, { replace: true }),
  }));
  const trouble = h("div.trouble");

  /** Show what is wrong. A suggestion for a misspelt end goes into its box. */
  async function complain(error) {
    const box = !error.mend && boxes.find((box) => error.name === box.value());
    const mend = (right) => (change({}, { replace: true }), box.show(right)); // Typing stays until a change.
    if (box) Object.assign(error, { mend, rows: await described(error.suggestions) });
    put(trouble, failure(error, submit));
  }

  /** Give `work` the race as it is set, with each ban checked, and show its failure. */
  async function attempt(work) {
    respell(rules.pending());
    try {
      rules.check(current());
      const state = await resolved(current(), [BANNED], new AbortController().signal);
      put(trouble);
      await work({ source: boxes[0].value(), target: boxes[1].value(), difficulty: state.difficulty, ...rulesOf(state) });
      for (const box of boxes) box.submitted();
    } catch (error) {
      await complain(error);
      trouble.scrollIntoView({ block: "nearest" });
    }
    rules.update(current());
  }

  function update(state, signal) {
    rules.update(state);
    for (const level of levels) level.checked = level.value === (state.difficulty ?? "medium");
    resolved(state, [BANNED], signal)
      .then((exact) => (rules.update(exact), rules.check(exact), put(trouble)))
      .catch((error) => signal.aborted || complain(error));
  }

  return {
    attempt, update, trouble, boxes,
    ends: boxes.map((box) => box.element),
    rules: [
      h("div.levels", { role: "radiogroup", "aria-label": "Difficulty" },
        levels.map((level) => h("label", {}, level, DIFFICULTIES[level.value]))),
      rules.element,
    ],
  };
}
