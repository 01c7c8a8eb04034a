// The choice among the questions of the search tab. What was asked goes along from one to another.

import { carried, linkTo } from "./address.js";
import { h } from "./dom.js";

const QUESTIONS = new Map([[undefined, "Shortest paths"], ["independent", "Independent paths"], ["nearest", "Nearest with a tag"], ["among", "A whole group"]]);

export function questionTabs(shown) {
  const tabs = [...QUESTIONS].map(([view, text]) => [view, h("a", { "aria-current": view === shown && "true" }, text)]);

  function update(state) {
    const names = state.names.length ? state.names : [state.source, ...state.via, state.target].filter(Boolean);
    const own = { among: { names }, nearest: { tags: state.tags } };
    for (const [view, tab] of tabs) tab.setAttribute("href", linkTo({ view, ...carried(state), ...(view && { via: [] }), ...own[view] }));
  }
  return { update, element: h("div.row.questions", { role: "group", "aria-label": "Question" }, tabs.map(([, tab]) => tab)) };
}
