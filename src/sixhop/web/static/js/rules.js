// The controls for the rules. Each change goes straight into the address, and each rule that is
// set shows as a switch that is on or as a chip.

import { BANNED, change, current, untilChange } from "./address.js";
import { ask, problem } from "./api.js";
import { combobox } from "./combobox.js";
import { h, put } from "./dom.js";
import { shownName } from "./labels.js";
import { comparisonBox, measureBox, measuresFor } from "./link_rules.js";
import { prose } from "./notices.js";
import { RULES } from "./rule_table.js";
import { capitalised, counted, nounOf, number } from "./words.js";

const without = (list, item) => list.filter((other) => other !== item);
export const including = (list, item) => [...without(list, item), item];

/** Return the function that gives, for any node but the `fixed` ones, the function that bans it. */
export const banningAllBut = (fixed) => (name) =>
  !fixed.includes(String(name)) && (() => change({ [BANNED]: including(current()[BANNED], String(name)) }));

const STOPS = { name: "via", takes: "nodes", is_list: true, wording: { word: "via", label: "Add a required stop", placeholder: "+ Go through…" } };

const isSwitched = (rule) => rule.takes === "flag" || rule.choices.length > 0;
const isOfColumns = ({ needs }) => needs === "link-columns";
export const isTrue = (value) => Boolean(value) && !/^(0|f|false|n|no|off)$/i.test(value); // As the server reads it.

/** A flag is one switch, and so is each choice. One without a `label` shows only as a chip. */
function switchesOf(rule) {
  const { name, needs, wording } = rule;
  if (rule.takes === "flag") {
    const isOn = (state) => isTrue(state[name]), set = (_state, on) => ({ [name]: on || null });
    return [{ rule, needs, label: wording.label, text: wording.text, isOn, set }];
  }
  return rule.choices.filter(({ label }) => label || rule.is_list).map(({ value, ...choice }) => ({
    ...choice, rule, text: choice.text ?? value,
    isOn: (state) => [state[name]].flat().includes(value),
    set: (state, on) => ({ [name]: rule.is_list ? (on ? including : without)(state[name], value) : on ? value : null }),
  }));
}

const SWITCHES = RULES.filter(isSwitched).flatMap(switchesOf);
const TYPED = RULES.filter((rule) => !isSwitched(rule));

/** A `race`, or other `work` that the table of rules names, has no stops and only the rules that it obeys. `apply` is given the changes to the state. */
export function rulesPanel(info, apply, { race = false, work = race && "in_races" } = {}) {
  const has = ({ needs }) => !(needs in info.lacks), obeyed = (rule) => !work || rule[work];
  const enter = (changes) => apply({ ...pending(), ...changes });
  const matters = (rule) => rule.effect !== "links" || info.directed !== false; // Links of an undirected graph run both ways.
  const hasValues = (rule) => !isOfColumns(rule) || (rule.is_list ? info.link_columns : measuresFor(info, rule)).length > 0;
  const switches = SWITCHES.filter(({ rule, label }) => label && obeyed(rule) && matters(rule)).map((setting) => ruleSwitch(info, setting, enter));
  const inSight = switches.filter(({ setting }) => has(setting));
  const typed = [...(work ? [] : [STOPS]), ...TYPED.filter(obeyed)];
  const offered = typed.filter((rule) => has(rule) && hasValues(rule) && (!rule.wording.wikis_only || info.origin.site));
  const boxes = Object.fromEntries(offered.filter((rule) => rule.is_list).map((rule) => [rule.name, adder(info, rule, () => enter({}))]));
  const fields = Object.fromEntries(offered.filter((rule) => !rule.is_list).map((rule) => [rule.name, (isOfColumns(rule) ? measureBox(info, rule, enter) : valueBox(rule, enter))]));
  const { nodes: ofNodes, columns: ofColumns, folded } = Object.groupBy(offered, (rule) => (isOfColumns(rule) ? "columns" : rule.takes === "nodes" ? "nodes" : "folded"));
  const elements = (rules = []) => rules.map(({ name }) => (boxes[name] ?? fields[name]).element);
  const chips = h("div.row.chips"), summary = h("summary", {}, "More rules");
  const lacks = [
    ...switches.filter(({ setting }) => !has(setting)).map(({ element, setting }) => [element, setting.lack ?? info.lacks[setting.needs]]),
    ...[...new Set(typed.map(({ needs }) => needs).filter(Boolean))].map((feature) =>
      [h("span", {}, capitalised(feature.replaceAll("-", " "))), info.lacks[feature]]),
  ].filter(([, reason]) => reason);

  const element = h("div.rules", { role: "group", "aria-label": "Rules" },
    h("div.row", {},
      inSight.map(({ element }) => element),
      h("div.adders", {}, elements(ofNodes))),
    ofColumns && h("div.fields.of-links", {}, elements(ofColumns)),
    h("details", {}, summary,
      h("div.fields", {}, elements(folded)),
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
    for (const control of [...switches, ...Object.values(fields)]) control.update(state);
    put(chips, chipsOf(state, !work, inSight.map(({ setting }) => setting))
      .map((chip) => chipButton(chip, (removal) => (summary.focus({ preventScroll: true }), enter(removal)))));
  }

  /** Throw the problem with a rule that is mistyped, or that cannot be applied here. */
  function check(state) {
    const mistyped = element.querySelector("input:invalid");
    if (mistyped) throw problem("invalid", `${mistyped.labels[0].textContent}: ${mistyped.validationMessage}`);
    for (const { rule, word, text, needs = rule.needs, lack = info.lacks[needs], removal } of chipsOf(state)) {
      const reason = obeyed(rule) ? needs in info.lacks && lack : "In a race each click counts as one";
      if (reason) throw problem("unavailable-rule", `The rule “${word} ${text}” cannot be applied. ${reason}`, { removable: true, mend: () => enter(removal) });
    }
  }
  return { element, update, pending, check };
}

/** Every rule that is set, but those whose switch is `inSight`, with the changes that remove it. */
export function chipsOf(state, withStops = false, inSight = []) {
  const stops = withStops ? [state.source, state.target, ...state.via] : [];
  const chip = (rule, text, removal) => ({ rule, kind: rule.effect === "bans" ? "bans" : "plain", word: rule.wording.word, text, removal });
  const listed = (rule) => state[rule.name].map((item, index) => ({
    ...chip(rule, rule.takes === "nodes" ? shownName(item) : item, { [rule.name]: state[rule.name].toSpliced(index, 1) }),
    ...(rule.name === BANNED && stops.includes(item) && { kind: "idle", word: "cannot ban a stop:" }),
  }));
  const single = (rule) => (state[rule.name] ? [chip(rule, worded(rule, String(state[rule.name])), { [rule.name]: null })] : []);
  return [
    ...[...(withStops ? [STOPS] : []), ...TYPED].flatMap((rule) => (rule.is_list ? listed : single)(rule)),
    ...SWITCHES.filter((setting) => setting.isOn(state) && !inSight.includes(setting))
      .map(({ rule, text, set, needs, lack }) => ({ ...chip(rule, text, set(state, false)), needs, lack: lack ?? undefined })),
  ];
}

const chipButton = ({ kind, word, text, removal }, apply) => h(`button.chip.${kind}`,
  { type: "button", "aria-label": `Remove: ${word} ${text}`, onclick: () => apply(removal) },
  h("small", {}, word), " ", h("bdi", {}, text));

/** For a view without a search: the rules that it obeys as chips, and in words those that came along and have no effect. */
export function rulesInForce(view, obeyed, apply = change) {
  const element = h("div.in-force");
  function update(state) {
    const set = chipsOf(state).filter(({ rule }) => rule.effect !== "link-set");
    const { chips, idle } = Object.groupBy(set, ({ rule }) => (obeyed.includes(rule.name) ? "chips" : "idle"));
    put(element,
      chips && h("div.row.link-set", { role: "group", "aria-label": "Rules" }, chips.map((chip) => chipButton(chip, apply))),
      idle && h("p.aside", {}, `${view} does not obey: `, idle.map(({ word, text }, index) => [index > 0 && "; ", `${word} `, h("bdi", {}, text)]), "."));
  }
  return { element, update };
}

function worded({ takes, wording }, value) {
  if (takes !== "number") return wording.text.replace("{}", () => value);
  if (!/^\d+$/.test(value)) return value;
  return (Number(value) === 1 && wording.text_of_one) || wording.text.replace("{}", number(Number(value)));
}

function ruleSwitch(info, setting, apply) {
  const input = h("input", {
    type: "checkbox", role: "switch", onchange: () => apply(setting.set(current(), input.checked)),
  });
  function update(state) {
    input.checked = setting.isOn(state);
    input.disabled = setting.needs in info.lacks && !input.checked;
  }
  return { setting, update, element: h("label.switch", {}, input, setting.label) };
}

/** The one rule that every view without a search obeys. */
export function linkSetSwitch(info) {
  const { element, update } = ruleSwitch(info, SWITCHES.find(({ rule }) => rule.effect === "link-set"), change);
  const isChoice = !info.lacks.text && Object.keys(info.link_sets ?? { all: 0, text: 0 }).length > 1;
  return { update, element: isChoice && h("div.row.link-set", {}, element) };
}

function adder(info, rule, onchoose) {
  const { name: id, takes, wording: { label, placeholder } } = rule;
  if (isOfColumns(rule)) return comparisonBox(info, rule, onchoose);
  if (takes === "nodes") return combobox(info, { id, label, placeholder, onchoose });
  if (takes === "tags") return tagBox(info, { id, label, placeholder, onchoose });
  return combobox(info, { id, label, placeholder, onchoose, suggest: async () => [], textOf: String });
}

export function tagBox(info, options) {
  const suggest = async (prefix, signal) => (await ask("tags", { prefix }, signal)).tags
    .map(({ name, nodes }) => ({ name, description: counted(nodes, nounOf(info)) }));
  return combobox(info, { ...options, suggest, textOf: String, summaryOf: tagSummary });
}

const tagSummary = ({ name, description }) => h("span.node", {}, h("bdi", {}, name), h("small", {}, description));

function valueBox({ name, takes, most, wording }, apply) {
  let typing = AbortSignal.abort(); // What is typed stays until the state changes.
  const input = h("input", {
    id: name, placeholder: wording.placeholder, ...(takes === "number" && { type: "number", min: 0, max: most, inputmode: "numeric" }),
    oninput: () => (typing = untilChange()),
    oninvalid: () => (input.closest("details").open = true), // A browser says nothing of a box that it cannot show.
    onchange: () => input.reportValidity() && apply({ [name]: input.value || null }),
  });
  return {
    element: h("div", {}, h("label", { for: name }, wording.label), input),
    update: (state) => typing.aborted && (input.value = state[name] ?? ""),
  };
}
