// A text box that suggests as one types, after the WAI-ARIA combobox pattern.

import { h, put } from "./dom.js";
import { draftOf } from "./drafts.js";
import { shownName } from "./labels.js";
import { nodeSummary, suggestNodes } from "./nodes.js";
import { isLive } from "./words.js";

const LIVE_PAUSE_MS = 250; // A live wiki is asked only when the typing stops.

/**
 * The box shows a node's label, and its `value()` is that node's name, or else what was typed.
 * `onchoose(value)` is called for a picked suggestion, and for Enter on what was typed.
 * To offer other things than the server's nodes, give `suggest(prefix, signal)`, which returns rows
 * that have a `name`, and perhaps `summaryOf(row)` and `textOf(name)`.
 */
export function combobox(info, {
  id, label, placeholder, onchoose,
  suggest = (prefix, signal) => suggestNodes(prefix, signal, isLive(info)), summaryOf = nodeSummary, textOf = shownName,
}) {
  let found = [], active = -1, asking = new AbortController();
  const draft = draftOf(id);
  let held = draft.name;
  const list = h("ul", { id: `${id}-options`, role: "listbox", "aria-label": label, tabindex: -1, hidden: true });
  const input = h("input", {
    id, placeholder, value: draft.text, role: "combobox", dir: "auto", maxlength: 1000,
    autocomplete: "off", autocapitalize: "off", spellcheck: "false", enterkeyhint: "go",
    "aria-autocomplete": "list", "aria-controls": list.id, "aria-expanded": "false",
    oninput: edit, onkeydown: press, onblur: close,
  });
  list.onmousedown = (event) => event.preventDefault(); // Keeps the focus in the box.

  const value = () => held ?? (input.value.trim() || null);

  function edit() {
    draft.keep(input.value, (held = null));
    offer();
  }

  function hold(name) {
    held = name ?? null;
    const text = held === null ? "" : textOf(held);
    if (input.value !== text) input.value = text;
  }

  function pick({ name }) {
    hold(String(name));
    draft.keep(input.value, held);
  }

  function show(name) {
    hold(name);
    draft.drop();
  }

  async function offer() {
    asking.abort();
    highlight(-1);
    const { signal } = (asking = new AbortController()), prefix = input.value.trimStart();
    if (!prefix || info.lacks.suggest) return close();
    if (isLive(info)) await new Promise((go) => setTimeout(go, LIVE_PAUSE_MS));
    const rows = await suggest(prefix, signal).catch(() => []);
    if (!signal.aborted) showOptions(rows);
  }

  function showOptions(rows) {
    const chosen = found[active]?.name; // A reply may come between an arrow key and Enter.
    found = rows;
    put(list, found.map((row, index) =>
      h("li", { id: `${id}-${index}`, role: "option", onclick: () => choose(row) }, summaryOf(row))));
    list.hidden = !found.length;
    input.setAttribute("aria-expanded", String(found.length > 0));
    highlight(found.findIndex(({ name }) => name === chosen));
  }

  function highlight(index) {
    active = index;
    [...list.children].forEach((item, i) => item.setAttribute("aria-selected", String(i === index)));
    list.children[index]?.scrollIntoView({ block: "nearest" });
    input.setAttribute("aria-activedescendant", list.children[index]?.id ?? "");
  }

  function close() {
    asking.abort();
    showOptions([]);
  }

  function choose(row) {
    if (row) pick(row);
    close();
    if (value()) onchoose(value());
  }

  function press(event) {
    if (event.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key], stops = found.length + 1;
    if (step || event.key === "Enter") event.preventDefault();
    if (step && !found.length) offer();
    else if (step) highlight(((active + 1 + step + stops) % stops) - 1);
    else if (event.key === "Enter") choose(found[active]);
    else if (event.key === "Tab" && found[active]) pick(found[active]);
    else if (event.key === "Escape" && found.length) (event.stopPropagation(), close());
  }

  return {
    input, value,
    element: h("div.combobox", {}, h("label", { for: id }, label), input, list),
    show: (name) => draft.stays() || show(name),
    clear: () => show(null),
    submitted: draft.drop,
  };
}
