// The search view: two boxes, the rules, and below them the answer.

import { change, linkTo } from "./address.js";
import { answerArea } from "./answer.js";
import { ask } from "./api.js";
import { combobox } from "./combobox.js";
import { h, icon, put } from "./dom.js";
import { failure } from "./notices.js";
import { rulesPanel } from "./rules.js";
import { counted } from "./words.js";

export function searchView(info) {
  const noun = info.origin.site ? "An article" : "A name";
  const [source, target] = [["source", "From"], ["target", "To"]].map(([id, label]) =>
    combobox(info, { id, label, placeholder: noun, onchoose: submit }));
  const typed = () => ({ source: source.value(), target: target.value(), ...rules.pending() });
  const rules = rulesPanel(info, ["via", "avoid"], (changes) => change({ ...typed(), ...changes }));
  const answer = answerArea(info, showForm);

  function submit() {
    const empty = [source, target].find((box) => !box.value());
    if (empty) empty.input.focus();
    else change({ ...typed(), all: null });
  }

  const swap = () => change({ source: target.value(), target: source.value() });
  const random = () => ask("random").then(
    (pair) => change({ source: pair.source, target: pair.target, all: null }),
    (error) => put(answer.element, failure(error)));

  const element = h("div.search", {},
    h("h1", {}, "How is ", h("em.from", {}, "this"), " connected to ", h("em.to", {}, "that"), "?"),
    h("form.card", { onsubmit: (event) => (event.preventDefault(), submit()) },
      h("div.ends", {},
        source.element,
        iconButton("swap", "Swap", swap),
        target.element,
        h("button.primary", {}, "Connect"),
        !info.lacks.random && iconButton("dice", "Random pair", random)),
      rules.element),
    answer.element);

  function showForm(state) {
    source.show(state.source);
    target.show(state.target);
    rules.update(state);
  }

  function update(state, signal) {
    showForm(state);
    const asked = Boolean(state.source && state.target);
    element.classList.toggle("asked", asked);
    if (asked) answer.show(state, signal);
    else answer.clear(welcome(info));
    return asked && `${state.source} → ${state.target}`;
  }
  return { element, update };
}

const iconButton = (name, label, onclick) =>
  h(`button.square.${name}`, { type: "button", title: label, "aria-label": label, onclick }, icon(name));

function welcome(info) {
  const noun = info.origin.site ? "article" : "node";
  const scope = info.nodes === undefined
    ? `Pick two ${noun}s of ${info.origin.name}. Links are fetched as the search needs them, so it may take a while.`
    : `Pick any two of ${counted(info.nodes, noun)}, and see every shortest way across ${counted(info.links, "link")}.`;
  const examples = h("div.row");
  if (!info.lacks.race) {
    Promise.allSettled([ask("random"), ask("random"), ask("random")]).then((results) =>
      put(examples, results.map(({ value }) => value && example(value))));
  }
  return h("div.welcome", {}, h("p", {}, scope), examples);
}

const example = ({ source, target }) =>
  h("a.button", { href: linkTo({ source, target }) }, h("bdi", {}, source), " → ", h("bdi", {}, target));
