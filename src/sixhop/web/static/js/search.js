// The search view: two boxes, the rules, and below them the answer.

import { BANNED, carried, change, current, linkTo, queryOf, untilChange } from "./address.js";
import { answerBuilder, reversed } from "./answer.js";
import { ask } from "./api.js";
import { combobox } from "./combobox.js";
import { h, icon, put, retitle } from "./dom.js";
import { shownName } from "./labels.js";
import { meaningOf, resolved } from "./nodes.js";
import { load } from "./notices.js";
import { questionTabs } from "./question_tabs.js";
import { rulesPanel } from "./rules.js";
import { counted, isLive, nameHint, nounOf } from "./words.js";

const EXAMPLES = 3;
const isAsked = (state) => Boolean(state.source && state.target);
const titleOf = (state) => isAsked(state) && `${shownName(state.source)} → ${shownName(state.target)}`;

export function searchView(info) {
  const [source, target] = [["source", "From"], ["target", "To"]].map(([id, label]) =>
    combobox(info, { id, label, placeholder: nameHint(info), onchoose: submit }));
  const ends = () => ({ source: source.value(), target: target.value() });
  const rules = rulesPanel(info, (changes) => change({ ...ends(), ...changes }));
  const area = h("section.answer", { "aria-label": "Answer" }), answerTo = answerBuilder(info);
  const tabs = questionTabs();
  let greeting, answered; // The question on show, to tell paging from a new search.

  function submit() {
    [source, target].find((box) => !box.value())?.input.focus();
    change({ ...ends(), ...rules.pending(), all: null });
  }

  function swap() {
    const state = { ...current(), ...ends(), ...rules.pending() };
    change({ ...state, ...reversed(state), page: null });
  }

  const random = () => load(area, untilChange(), "Drawing a pair…", async (signal) => {
    const before = JSON.stringify(ends()), pair = await randomPair(signal);
    if (JSON.stringify(ends()) === before) change({ ...pair, all: null }); // Or else the user is typing.
    return [...area.children];
  });

  const element = h("div.search", {},
    h("h1", {}, "How is ", h("em.from", {}, "this"), " connected to ", h("em.to", {}, "that"), "?"),
    h("form.card", { onsubmit: (event) => (event.preventDefault(), submit()) },
      tabs.element,
      h("div.ends", {},
        source.element,
        iconButton("swap", "Swap", swap),
        target.element,
        h("button.primary", {}, "Connect"),
        !info.lacks.random && iconButton("dice", "Random pair", random)),
      rules.element),
    area);

  function showForm(state) {
    source.show(state.source);
    target.show(state.target);
    tabs.update(state);
    rules.update(state);
  }

  async function showAnswer(typed, signal) {
    const shown = await load(area, signal, "Searching…", async (signal) => {
      const state = await resolved(typed, ["source", "target", "via", BANNED], signal, isLive(info));
      showForm(state);
      if (!isAsked(state)) return (greeting ??= welcome(info));
      retitle(titleOf(state));
      return answerTo(state, typed, signal);
    });
    if (!shown) return;
    const question = String(queryOf(carried(current())));
    if (question === answered?.question && typed.page !== answered.page) area.querySelector("#paths")?.scrollIntoView();
    answered = { question, page: typed.page };
  }

  function update(state, signal) {
    showForm(state);
    element.classList.toggle("asked", isAsked(state));
    showAnswer(state, signal);
    return titleOf(state);
  }
  return { element, update };
}

const iconButton = (name, label, onclick) =>
  h(`button.square.${name}`, { type: "button", title: label, "aria-label": label, onclick }, icon(name));

/** Asking what the two names mean also brings their labels. */
async function randomPair(signal) {
  const pair = await ask("random", {}, signal);
  const [source, target] = await Promise.all([pair.source, pair.target].map((name) => meaningOf(name, signal)));
  return { source, target };
}

function welcome(info) {
  const noun = nounOf(info), examples = h("div.row");
  const scope = isLive(info)
    ? `Pick two ${noun}s of ${info.origin.name}. Links are fetched as the search needs them, so it may take a while.`
    : `Pick any two of ${counted(info.nodes, noun)}, and see every shortest way across ${counted(info.links, "link")}.`;
  if (!info.lacks.race) {
    Promise.allSettled(Array.from({ length: EXAMPLES }, () => randomPair())).then((results) =>
      put(examples, results.map(({ value }) => value && example(value))));
  }
  return h("div.welcome", {}, h("p", {}, scope), examples);
}

const example = ({ source, target }) => h("a.button", { href: linkTo({ source, target }) },
  h("bdi", {}, shownName(source)), " → ", h("bdi", {}, shownName(target)));
