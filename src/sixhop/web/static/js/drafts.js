// What is typed but not yet submitted. It outlasts its box, which a change of tab or graph replaces.

import { current } from "./address.js";

const drafts = new Map();
const viewOf = ({ view, room }) => JSON.stringify([view, room]);
let before = current();

/** From now on, what the address says may replace the drafts of this view. */
export function yieldDrafts() {
  for (const draft of drafts.values()) if (draft.view === viewOf(current())) draft.yields = true;
}

addEventListener("popstate", () => {
  const now = current();
  if (viewOf(now) === viewOf(before) && now.graph === before.graph) yieldDrafts();
  before = now;
});

/** The draft of one box of this view: its `text`, and the `name` of any node that was picked. */
export function draftOf(id) {
  before = current(); // It may have been given its graph since.
  const view = viewOf(before), { graph } = before, key = view + id, earlier = drafts.get(key);
  return {
    text: earlier?.text ?? "",
    name: earlier?.graph === graph ? earlier?.name : null, // In another graph it may be another node's.
    stays: () => drafts.has(key) && !drafts.get(key).yields,
    keep: (text, name) => drafts.set(key, { view, graph, text, name }),
    drop: () => drafts.delete(key),
  };
}
