// The host's form for the next round.

import { change, current, queryOf, respell, untilChange } from "./address.js";
import { h, put } from "./dom.js";
import { raceForm } from "./race_form.js";

// Each term's label, its usual value, and its choices.
const TERMS = {
  seconds: ["Time limit", "180", { 30: "30 seconds", 60: "1 minute", 120: "2 minutes", 180: "3 minutes", 300: "5 minutes", 600: "10 minutes", 1800: "30 minutes" }],
  hints: ["Hints each", "0", { 0: "None", 1: "1", 2: "2", 4: "4", 10: "10" }],
  back: ["Going back", "counted", { counted: "Costs a click", free: "Is free", forbidden: "Is forbidden" }],
  winner: ["The winner has", "clicks", { clicks: "The fewest clicks", time: "The best time" }],
};

/** `start(settings)` asks the server to begin the round. */
export function roundForm(info, start) {
  const form = raceForm(info, "Drawn for you", submit);
  const button = h("button.primary", { id: "start" }), shortcut = h("button.primary.shortcut", { type: "button", onclick: submit }, "Next round");
  const note = h("span.aside");
  const selects = Object.entries(TERMS).map(([id, [, , choices]]) =>
    h("select", { id, onchange: ({ target }) => change({ [id]: target.value }, { replace: true }) },
      Object.entries(choices).map(([value, text]) => h("option", { value }, text))));

  async function submit() {
    if (element.hasAttribute("aria-busy")) return;
    element.setAttribute("aria-busy", "true");
    await form.attempt(async (race) => {
      const settings = Object.entries({ ...race, ...Object.fromEntries(selects.map(({ id, value }) => [id, value || null])) });
      await start(Object.fromEntries(settings.filter(([name, value]) => queryOf({ [name]: value }).size)));
      for (const box of form.boxes) box.clear();
    });
    element.removeAttribute("aria-busy");
  }

  const element = h("form.card.setting", { "aria-label": "The next round", onsubmit: (event) => (event.preventDefault(), submit()) },
    h("div.row.launch", {}, button, note),
    form.trouble,
    h("div.ends.both", {}, form.ends),
    h("div.fields.round-terms", {}, selects.map((select) => h("div", {}, h("label", { for: select.id }, TERMS[select.id][0]), select))),
    form.rules);

  function update(state, signal) {
    form.update(state, signal);
    for (const select of selects) select.value = state[select.id] in TERMS[select.id][2] ? state[select.id] : TERMS[select.id][1];
  }

  /** Each page of a host, such as the big screen, sets the next round like the last. */
  function carryOn({ card, outcome, void: isVoid }) {
    if ((outcome || isVoid) && "seconds" in current()) return; // The host may have changed it since.
    const rules = Object.entries(card.rules).map(([name, value]) => [name, value || null]);
    respell({ ...Object.fromEntries(rules), ...card.terms });
    update(current(), untilChange());
  }

  function ready({ round, players }) {
    const anyone = players.some(({ left }) => !left);
    put(button, `Start round ${round?.void ? round.number : (round?.number ?? 0) + 1}`).disabled = shortcut.disabled = !anyone;
    put(note, anyone ? "An empty end is drawn." : "Waiting for the first player.");
  }
  return { element, shortcut, update, carryOn, ready };
}
