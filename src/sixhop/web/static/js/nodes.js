// From what was typed to a node, and how a node is shown wherever one must be chosen.
// A row is {name, label, description, redirect, links, neighbours}, of which only `name` is needed.

import { BANNED, change, current, respell } from "./address.js";
import { ask } from "./api.js";
import { h } from "./dom.js";
import { labelOf, learnLabels } from "./labels.js";
import { counted } from "./words.js";

const DESCRIBED_AT_ONCE = 100; // The limit of the API.
const MOST_DESCRIBED = 1000;
const ROLES = { source: "start", target: "end", via: "stop", names: "member", [BANNED]: "ban", start: "start", until: "goal", root: "root" };
const meanings = new Map();

/** Return the exact name of the node that some text means, and learn its label. */
export async function meaningOf(typed, signal) {
  const key = (name) => JSON.stringify([current().graph, name]);
  if (!meanings.has(key(typed))) {
    const { name } = await ask("name", { name: typed }, signal);
    meanings.set(key(typed), name).set(key(name), name);
  }
  return meanings.get(key(typed));
}

/**
 * Return the state with the exact name of each node in `fields`, and put those in the address.
 * The problem for a name that is unknown or ambiguous can `mend` the one place that holds it, and has its `role`.
 * Its suggestions are described, unless that costs too much and they are to be `brief`.
 */
export async function resolved(state, fields, signal, brief = false) {
  const exact = {};
  for (const field of fields.filter((field) => state[field])) {
    const isList = Array.isArray(state[field]), names = [];
    for (const [index, typed] of [state[field]].flat().entries()) {
      const mend = (...right) => change({ [field]: isList ? state[field].toSpliced(index, 1, ...right) : right[0] });
      names.push(await meaningOf(typed, signal).catch(async (error) => {
        if (error.code !== "unknown-name") throw error;
        const rows = brief ? undefined : await described(error.suggestions, signal);
        throw Object.assign(error, { mend, rows, role: ROLES[field], removable: isList });
      }));
    }
    exact[field] = isList ? names : names[0];
  }
  signal.throwIfAborted();
  respell(exact);
  return { ...state, ...exact };
}

/** The nodes of a state by their labels, to go along to another graph. */
export const byLabels = (state) => Object.fromEntries(["name", ...Object.keys(ROLES)].filter((field) => state[field])
  .map((field) => [field, [state[field]].flat().map(labelOf)]));

/** Return a row for each name. If the server cannot describe them, the names alone will do. */
export async function described(names, signal) {
  const rows = [];
  for (let start = 0; start < Math.min(names.length, MOST_DESCRIBED); start += DESCRIBED_AT_ONCE) {
    const some = names.slice(start, start + DESCRIBED_AT_ONCE);
    const reply = await ask("node", { name: some }, signal).catch(() => ({ nodes: some.map((name) => ({ name })) }));
    rows.push(...reply.nodes.map(({ links_out: links, ...row }) => ({ ...row, links })));
  }
  return [...rows, ...names.slice(rows.length).map((name) => ({ name }))];
}

/** The suggestions for a combobox of nodes, from the server. Namesakes also show their links. */
export async function suggestNodes(prefix, signal, brief = false) {
  const { suggestions } = await ask("suggest", { prefix }, signal);
  if (brief) return suggestions;
  const details = await described(suggestions.map(({ name }) => name), signal);
  const hasNamesake = (row) => suggestions.some((other) => other !== row && row.label && other.label === row.label);
  return suggestions.map((row, i) => ({ ...(hasNamesake(row) ? details[i] : { description: details[i].description }), ...row }));
}

/** What the user sees of a row. */
export function nodeSummary({ name, label, description, redirect, links, neighbours }) {
  learnLabels({ [name]: label });
  const aside = redirect ? `from ${redirect}` : label && String(name);
  const near = neighbours?.length ? `, ${neighbours.length < links ? "such as" : "to"} ${neighbours.join(" · ")}` : "";
  return h("span.node", {},
    h("span", {}, h("bdi", {}, labelOf(name)), aside && [" ", h("small", {}, aside)]),
    description && h("small", { dir: "auto" }, description),
    Number.isInteger(links) && h("small", {}, counted(links, "link") + near));
}

/** A button for each row, which calls `choose(name)`. */
export const nodeChooser = (rows, choose) =>
  h("ul.choices", {}, rows.map((row) =>
    h("li", {}, h("button", { type: "button", onclick: () => choose(String(row.name)) }, nodeSummary(row)))));
