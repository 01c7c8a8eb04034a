// The controls that offer a graph's link columns: to choose links by, and to measure paths by.

import { ask } from "./api.js";
import { h, put } from "./dom.js";
import { RULES } from "./rule_table.js";
import { counted, valueText } from "./words.js";

const OPERATORS = { "=": "=", "!=": "≠", "<": "<", "<=": "≤", ">": ">", ">=": "≥" };
const FOR_TEXT = ["=", "!="];
const MEASURES = RULES.filter(({ effect }) => effect === "cost");

/** What a state measures paths by, as its rule and its column. */
export const measureOf = (state) => MEASURES.map((rule) => ({ rule, column: state[rule.name] })).find(({ column }) => column);

/** Say how many links an answer could not measure, if any. */
export const unmeasured = ({ unmeasured: count }, measure) => count > 0 &&
  `${counted(count, "link")} with ${measure.rule.wording.unmeasured} for ${measure.column} ${count > 1 ? "were" : "was"} not followed.`;

const option = (value, text = value) => h("option", { value }, text);

/** Put a comparison together from a column, an operator and a value. It serves as a combobox does. */
export function comparisonBox(info, { name: id, wording: { label } }, onchoose) {
  let known = []; // The ranges and the commonest texts. Without them the box still works.
  const column = h("select", { "aria-label": "Link column", onchange: () => (clear(), offer()) }, info.link_columns.map(({ name }) => option(name)));
  const operator = h("select", { "aria-label": "Comparison" }), texts = h("datalist", { id: `${id}-texts` });
  const input = h("input", {
    id, list: texts.id, dir: "auto", autocomplete: "off", spellcheck: "false",
    onkeydown: (event) => event.key === "Enter" && !event.isComposing && (event.preventDefault(), add()),
  });
  const doubled = (text) => (operator.value === "=" && /^[<=>]/.test(text) ? `=${text}` : text); // Or `=<` would be taken for a slip.
  const value = () => input.value.trim() && column.value + operator.value + doubled(input.value.trim());
  const add = () => (value() ? onchoose() : input.focus());
  const clear = () => (input.value = "");

  function offer() {
    const isText = info.link_columns[column.selectedIndex].kind === "text";
    put(operator, (isText ? FOR_TEXT : Object.keys(OPERATORS)).map((each) => option(each, OPERATORS[each])));
    operator.value = isText ? "=" : ">=";
    describe();
  }

  function describe() {
    const { commonest, least, most, rows } = known[column.selectedIndex] ?? {};
    put(texts, commonest?.map(({ text, rows }) => option(text, counted(rows, "row"))));
    input.placeholder = commonest?.map(({ text }) => text).slice(0, 3).join(", ") ?? (rows ? `${valueText(least)} to ${valueText(most)}` : "");
  }

  offer();
  if (!info.rooms_only) ask("link-columns").then(({ columns }) => ((known = columns), describe()), () => {});
  const parts = [column, operator, input, texts, h("button", { type: "button", onclick: add }, "Add")];
  return { value, clear, element: h("div.comparison", {}, h("label", { for: id }, label), h("div", {}, parts)) };
}

/** What a rule can measure by. */
export function measuresFor(info, rule) {
  const numbers = info.link_columns.filter(({ kind }) => kind === "number").map(({ name }) => name);
  return [...new Set([...numbers, rule.wording.also_offers].filter(Boolean))];
}

/** A path has one measure, so choosing one drops the other. */
export function measureBox(info, rule, apply) {
  const { name: id, wording } = rule, none = Object.fromEntries(MEASURES.map(({ name }) => [name, null]));
  const select = h("select", { id, onchange: () => apply(select.value ? { ...none, [id]: select.value } : { [id]: null }) });

  function update(state) {
    const columns = new Set([...measuresFor(info, rule), state[id]].filter(Boolean));
    put(select, option("", wording.placeholder), [...columns].map((name) => option(name))).value = state[id] ?? "";
  }
  return { update, element: h("div", {}, h("label", { for: id }, wording.label), select) };
}
