// The views that ask about more than the shortest way between two nodes.

import { BANNED, change, current, hasRules, rulesOf } from "./address.js";
import { ask } from "./api.js";
import { combobox } from "./combobox.js";
import { announce, h, put, retitle } from "./dom.js";
import { amongAnswer, independentAnswer, nearestAnswer } from "./group_answers.js";
import { shownName } from "./labels.js";
import { measureOf, unmeasured } from "./link_rules.js";
import { resolved } from "./nodes.js";
import { bothWaysAction, clearRulesAction, load, notice, prose, unavailable } from "./notices.js";
import { copyButton, effort } from "./parts.js";
import { pictureFrame } from "./picture.js";
import { questionTabs } from "./question_tabs.js";
import { banningAllBut, including, isTrue, rulesPanel, tagBox } from "./rules.js";
import { isLive, nameHint } from "./words.js";

const nodeBox = (info, id, label, onchoose) =>
  combobox(info, { id, label, placeholder: nameHint(info), onchoose });

// Each has `boxes` to type in, of which those in `lists` add to a list. `question` is false until it is whole.
const QUESTIONS = {
  independent: {
    heading: "Which routes share nobody?",
    welcome: "Pick two nodes, and see the routes between them that have nothing in common but their ends.",
    boxes: (info, submit) => ({ source: nodeBox(info, "source", "From", submit), target: nodeBox(info, "target", "To", submit) }),
    limit: { usual: 3, most: 20 },
    question: ({ source, target, limit }) => source && target && { source, target, limit },
    title: ({ source, target }) => `Independent paths: ${shownName(source)} → ${shownName(target)}`,
    fixed: ({ source, target }) => [source, target],
    answer: independentAnswer,
  },
  nearest: {
    heading: "Who is nearest with a tag?",
    welcome: "Pick a node and a tag, and see the closest nodes that have it. Several tags mean any of them.",
    needs: "tags",
    boxes: (info, submit) => ({
      source: nodeBox(info, "source", "Near", submit),
      tags: tagBox(info, { id: "tags", label: "With the tag", placeholder: info.origin.site ? "A category" : "A tag", onchoose: submit }),
    }),
    list: { field: "tags", textOf: String },
    limit: { usual: 5, most: 100 },
    turns: true,
    question: ({ source, tags, limit, incoming }) => source && tags.length > 0 && { name: source, tags, limit, incoming },
    title: ({ source, tags }) => `Nearest to ${shownName(source)}: ${tags.join(", ")}`,
    fixed: ({ source }) => [source],
    answer: nearestAnswer,
  },
  among: {
    heading: "How are these connected?",
    welcome: "Add two or more nodes, and see a small tree of links that joins them.",
    needs: "incoming",
    boxes: (info, submit) => ({ names: nodeBox(info, "names", "Add to the group", submit) }),
    list: { field: "names", textOf: shownName },
    question: ({ names }) => names.length > 1 && { names },
    title: ({ names }) => `Among ${names.map(shownName).join(", ")}`,
    fixed: ({ names }) => names,
    answer: amongAnswer,
  },
};

export const groupView = (route) => (info) => {
  const kind = QUESTIONS[route], lack = info.lacks[kind.needs], listed = kind.list?.field;
  const boxes = kind.boxes(info, submit), tabs = questionTabs(route), frame = pictureFrame();
  // A tree always ignores direction, so it has no switch for that.
  const rules = rulesPanel(route === "among" ? { ...info, directed: false } : info, (changes) => change({ ...typed(), ...changes }), { work: `in_${route}` });
  const enter = (changes) => change({ ...typed(), ...rules.pending(), ...changes });
  const area = h("section.answer", { "aria-label": "Answer" }), chips = h("div.row");
  const limit = kind.limit && h("input", {
    type: "number", min: 1, max: kind.limit.most, placeholder: kind.limit.usual, inputmode: "numeric",
    onchange: () => limit.reportValidity() && enter({ limit: limit.value || null }),
  });
  const turn = kind.turns && info.directed !== false && !info.lacks.incoming &&
    h("input", { type: "checkbox", role: "switch", onchange: () => enter({ incoming: turn.checked || null }) });

  /** Take what is in the boxes, as changes to the state. */
  function typed() {
    const changes = Object.fromEntries(Object.entries(boxes).map(([field, box]) => [field, box.value()]));
    if (!listed) return changes;
    boxes[listed].clear();
    return { ...changes, [listed]: changes[listed] ? including(current()[listed], changes[listed]) : current()[listed] };
  }

  function submit() {
    Object.values(boxes).find((box) => !box.value())?.input.focus();
    enter({});
  }

  const element = h("div.search", {},
    h("h1", {}, kind.heading),
    h("form.card", { onsubmit: (event) => (event.preventDefault(), submit()) },
      tabs.element,
      !lack && [
        h(`div.ends.${Object.keys(boxes).length > 1 ? "two" : "single"}`, {},
          Object.values(boxes).map((box) => box.element), h("button.primary", {}, route === "among" ? "Add" : "Find")),
        h("div.row.asking", {}, chips, limit && h("label.limit", {}, "At most", limit), turn && h("label.switch", {}, turn, "Paths that lead to it")),
        rules.element]),
    area);

  function showForm(state) {
    for (const [field, box] of Object.entries(boxes)) if (field !== listed) box.show(state[field]);
    put(chips, (state[listed] ?? []).map((item, index) => h("button.chip", {
      type: "button", "aria-label": `Remove: ${kind.list.textOf(item)}`,
      onclick: () => (boxes[listed].input.focus({ preventScroll: true }), enter({ [listed]: state[listed].toSpliced(index, 1) })),
    }, h("bdi", {}, kind.list.textOf(item)))));
    if (limit) limit.value = state.limit ?? "";
    if (turn) turn.checked = isTrue(state.incoming);
    tabs.update(state);
    rules.update(state);
  }

  async function answered(asked, signal) {
    if (lack) return unavailable(lack);
    const state = await resolved(asked, [...Object.keys(boxes).filter((field) => field !== "tags"), BANNED], signal, isLive(info));
    showForm(state);
    if (!kind.question(state)) return h("div.welcome", {}, h("p", {}, kind.welcome));
    retitle(kind.title(state));
    const question = { ...kind.question(state), ...rulesOf(state) };
    const found = await ask(route, { ...question, why: !info.lacks.why }, signal);
    const banning = banningAllBut(kind.fixed(state)), under = hasRules(state) ? " under these rules" : "";
    const { nothing, figures, finding, list } = kind.answer(info, found, { banning, under, limit: Number(state.limit ?? kind.limit?.usual) });
    const remarks = [
      found.note,
      unmeasured(found, measureOf(state)),
      info.origin.partial && "Some pages or links are missing, so the whole graph may give another answer.",
      `From ${found.origin}.`,
    ].filter(Boolean).join(" ");
    if (nothing) return notice(nothing + under, remarks, bothWaysAction(found), clearRulesAction());
    await frame.draw({ route, question, version: found.origin, banning }, signal);
    announce(finding);
    return [
      h("div.card.result", {},
        h("div.summary", {}, figures, effort(found), h("div.row", {}, copyButton())),
        h("p.finding", {}, finding), frame.element),
      h("p.aside", {}, prose(remarks)),
      list,
    ];
  }

  function update(state, signal) {
    showForm(state);
    element.classList.toggle("asked", Boolean(kind.question(state)));
    load(area, signal, "Searching…", (signal) => answered(state, signal));
    return kind.question(state) && kind.title(state);
  }
  return { element, update };
};
