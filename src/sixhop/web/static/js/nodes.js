// From what was typed to a node, and how a node is shown wherever one must be chosen.
// A row is {name, label, description, redirect, links, neighbours}, of which only `name` is needed.

import { change, current, respell } from "./address.js";
import { ask } from "./api.js";
import { h } from "./dom.js";
import { learnLabels, shownName } from "./labels.js";
import { counted } from "./words.js";

const meanings = new Map();

async function meaningOf(typed, signal) {
  const key = (name) => JSON.stringify([current().graph, name]);
  if (!meanings.has(key(typed))) {
    const { name } = await ask("name", { name: typed }, signal);
    meanings.set(key(typed), name).set(key(name), name);
  }
  return meanings.get(key(typed));
}

/**
 * Return the state with the exact name of each node in `fields`, and put those in the address.
 * The problem for a name that is unknown or ambiguous can `mend` the one place that holds it.
 */
export async function resolved(state, fields, signal) {
  const exact = {};
  for (const field of fields.filter((field) => state[field])) {
    const isList = Array.isArray(state[field]), names = [];
    for (const [index, typed] of [state[field]].flat().entries()) {
      const mend = (...right) => change({ [field]: isList ? state[field].toSpliced(index, 1, ...right) : right[0] });
      names.push(await meaningOf(typed, signal).catch((error) => {
        throw error.code === "unknown-name" ? Object.assign(error, { mend, removable: isList }) : error;
      }));
    }
    exact[field] = isList ? names : names[0];
  }
  signal.throwIfAborted();
  respell(exact);
  return { ...state, ...exact };
}

/** Return a row for each name. If the server cannot describe them, the names alone will do. */
export async function described(names, signal) {
  return names.map((name) => ({ name }));
}

/** The suggestions for a combobox of nodes, from the server. */
export async function suggestNodes(prefix, signal) {
  return (await ask("suggest", { prefix }, signal)).suggestions;
}

/** What the user sees of a row. */
export function nodeSummary({ name, label, description, redirect, links, neighbours = [] }) {
  learnLabels({ [name]: label });
  const aside = redirect ? `from ${redirect}` : label && String(name);
  const near = neighbours.length ? `: ${neighbours.map(shownName).join(", ")}` : "";
  return h("span.node", {},
    h("span", {}, h("bdi", {}, shownName(name)), aside && [" ", h("small", {}, aside)]),
    description && h("small", { dir: "auto" }, description),
    links !== undefined && h("small", {}, counted(links, "link") + near));
}

/** A button for each row, which calls `choose(name)`. */
export const nodeChooser = (rows, choose) =>
  h("ul.choices", {}, rows.map((row) =>
    h("li", {}, h("button", { type: "button", onclick: () => choose(String(row.name)) }, nodeSummary(row)))));
