// The controls for the rules. Each change goes straight into the address, and each rule that is
// set shows as a switch that is on or as a chip.

import { change, current, untilChange } from "./address.js";
import { ask } from "./api.js";
import { combobox } from "./combobox.js";
import { h, put } from "./dom.js";
import { shownName } from "./labels.js";
import { prose } from "./notices.js";
import { counted, nounOf } from "./words.js";

const without = (list, item) => list.filter((other) => other !== item);
export const including = (list, item) => [...without(list, item), item];

const noKind = (kind, label, lack) => ({
  needs: kind, label, lack,
  isOn: (state) => state.no.includes(kind),
  set: (state, on) => ({ no: (on ? including : without)(state.no, kind) }),
});
const TEXT_LINKS = {
  needs: "text",
  label: "No navigation boxes",
  lack: "This graph does not tell their links from others. One from a wiki's XML dump or HTML does",
  isOn: (state) => state.links === "text",
  set: (_state, on) => ({ links: on ? "text" : null }),
};
// The server's reasons advise banning by a pattern, which a web page may not do.
const SWITCHES = [
  noKind("lists", "No lists", "Lists are told by their titles, on wikis in some languages"),
  noKind("dates", "No dates", "Dates are told by their titles, on wikis in some languages"),
  noKind("disambiguation", "No disambiguation", "This graph marks no disambiguation pages"),
  TEXT_LINKS,
];
const NODE_LISTS = {
  via: { label: "Add a required stop", placeholder: "+ Go through…", chip: "via" },
  avoid: { label: "Ban a page", placeholder: "+ Ban a page…", chip: "not" },
};
const TAG_LISTS = {
  only_tags: { label: "Only through the tag", placeholder: "Any tag", chip: "only tag" },
  avoid_tags: { label: "Avoid the tag", placeholder: "None", chip: "not tag" },
};
const NUMBERS = {
  tag_depth: { needs: "tags", label: "Levels of subcategories", placeholder: "0", chip: "with", text: (n) => `${counted(n, "level")} of subcategories` },
  max_distance: { label: "Most links in a path", placeholder: "No limit", chip: "at most", text: (n) => counted(n, "link") },
  hubs: { needs: "hubs", label: "Biggest hubs to ban", placeholder: "0", chip: "not", text: (n) => `the ${n === 1 ? "biggest hub" : counted(n, "biggest hub")}` },
};

/** `lists` names those of `via` and `avoid` to offer. `apply` is given the changes to the state. */
export function rulesPanel(info, lists, apply) {
  const has = (rule) => !(rule.needs in info.lacks);
  const enter = (changes) => apply({ ...pending(), ...changes });
  const switches = SWITCHES.map((rule) => ruleSwitch(info, rule, enter));
  const tagLists = info.lacks.tags ? [] : Object.keys(TAG_LISTS);
  const boxes = Object.fromEntries([...lists, ...tagLists].map((list) => [list, adder(info, list, () => enter({}))]));
  const numbers = Object.keys(NUMBERS)
    .filter((name) => has(NUMBERS[name]) && (name !== "tag_depth" || info.origin.site))
    .map((name) => numberBox(name, enter));
  const chips = h("div.row.chips"), summary = h("summary", {}, "More rules");
  const lacks = [
    ...switches.filter(({ rule }) => !has(rule)).map(({ element, rule }) => [element, rule.lack]),
    ...[["tags", "Tags"], ["hubs", "Hubs"]].map(([feature, name]) => [h("span", {}, name), info.lacks[feature]]),
  ].filter(([, reason]) => reason);

  const element = h("div.rules", { role: "group", "aria-label": "Rules" },
    h("div.row", {},
      switches.filter(({ rule }) => has(rule)).map(({ element }) => element),
      h("div.adders", {}, lists.map((list) => boxes[list].element))),
    h("details", {}, summary,
      h("div.fields", {}, tagLists.map((list) => boxes[list].element), numbers.map(({ element }) => element)),
      lacks.length > 0 && h("dl.lacks", {}, lacks.map(([rule, reason]) => [h("dt", {}, rule), h("dd", {}, prose(reason))]))),
    chips);

  /** Take what is typed but not yet entered, as changes to the state. */
  function pending() {
    const typed = Object.entries(boxes).filter(([, box]) => box.value());
    const changes = Object.fromEntries(typed.map(([list, box]) => [list, including(current()[list], box.value())]));
    for (const [, box] of typed) box.clear();
    return changes;
  }

  function update(state) {
    for (const control of [...switches, ...numbers]) control.update(state);
    const inSight = switches.filter(({ rule }) => has(rule)).map(({ rule }) => rule.needs);
    put(chips, chipsOf(state, lists, inSight).map(({ kind, word, text, removal }) => h(`button.chip.${kind}`, {
      type: "button", "aria-label": `Remove: ${word} ${text}`,
      onclick: () => (summary.focus({ preventScroll: true }), enter(removal)),
    }, h("small", {}, word), " ", h("bdi", {}, text))));
  }
  return { element, update, pending };
}

/** Every rule that is set, but those whose switch is `inSight`, with the changes that remove it. */
export function chipsOf(state, lists, inSight) {
  const stops = lists.includes("via") ? [state.source, state.target, ...state.via] : [];
  const listed = (list, { chip }, textOf) => state[list].map((item, index) => ({
    kind: list, word: chip, text: textOf(item), removal: { [list]: state[list].toSpliced(index, 1) },
    ...(list === "avoid" && stops.includes(item) && { kind: "idle", word: "cannot ban a stop:" }),
  }));
  const kinds = state.no.filter((kind) => !inSight.includes(kind));
  return [
    ...lists.flatMap((list) => listed(list, NODE_LISTS[list], shownName)),
    ...Object.entries(TAG_LISTS).flatMap(([list, rule]) => listed(list, rule, String)),
    ...Object.entries(NUMBERS).filter(([name]) => state[name]).map(([name, { chip, text }]) =>
      ({ kind: name, word: chip, text: /^\d+$/.test(state[name]) ? text(Number(state[name])) : state[name], removal: { [name]: null } })),
    ...kinds.map((kind) => ({ kind: "avoid", word: "no", text: kind, removal: { no: without(state.no, kind) } })),
  ];
}

function ruleSwitch(info, rule, apply) {
  const input = h("input", {
    type: "checkbox", role: "switch", onchange: () => apply(rule.set(current(), input.checked)),
  });
  function update(state) {
    input.checked = rule.isOn(state);
    input.disabled = rule.needs in info.lacks && !input.checked;
  }
  return { rule, update, element: h("label.switch", {}, input, rule.label) };
}

/** The one rule that views without a search obey. */
export function linkSetSwitch(info) {
  const { element, update } = ruleSwitch(info, TEXT_LINKS, change);
  const isChoice = !info.lacks.text && Object.keys(info.link_sets ?? { all: 0, text: 0 }).length > 1;
  return { update, element: isChoice && h("div.row.link-set", {}, element) };
}

function adder(info, list, onchoose) {
  if (list in NODE_LISTS) return combobox(info, { id: list, ...NODE_LISTS[list], onchoose });
  const suggest = async (prefix, signal) => (await ask("tags", { prefix }, signal)).tags
    .map(({ name, nodes }) => ({ name, description: counted(nodes, nounOf(info)) }));
  return combobox(info, { id: list, ...TAG_LISTS[list], onchoose, suggest, textOf: String, summaryOf: tagSummary });
}

const tagSummary = ({ name, description }) => h("span.node", {}, h("bdi", {}, name), h("small", {}, description));

function numberBox(name, apply) {
  let typing = AbortSignal.abort(); // What is typed stays until the state changes.
  const input = h("input", {
    id: name, type: "number", min: 0, inputmode: "numeric", placeholder: NUMBERS[name].placeholder,
    oninput: () => (typing = untilChange()),
    onchange: () => input.reportValidity() && apply({ [name]: input.value || null }),
  });
  return {
    element: h("div", {}, h("label", { for: name }, NUMBERS[name].label), input),
    update: (state) => typing.aborted && (input.value = state[name] ?? ""),
  };
}
