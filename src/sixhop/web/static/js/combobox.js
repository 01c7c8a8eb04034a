// A text box that suggests names as one types, after the WAI-ARIA combobox pattern.

import { ask } from "./api.js";
import { h, put } from "./dom.js";

const LIVE_PAUSE_MS = 250; // A live wiki is asked only when the typing stops.

/** `onchoose(name)` is called for a picked suggestion, and for Enter on what was typed. */
export function combobox(info, { id, label, placeholder, onchoose }) {
  let found = [], active = -1, asking = new AbortController();
  const list = h("ul", { id: `${id}-options`, role: "listbox", "aria-label": label, hidden: true });
  const input = h("input", {
    id, placeholder, role: "combobox", dir: "auto", maxlength: 1000,
    autocomplete: "off", autocapitalize: "off", spellcheck: "false", enterkeyhint: "go",
    "aria-autocomplete": "list", "aria-controls": list.id, "aria-expanded": "false",
    oninput: suggest, onkeydown: press, onblur: close,
  });

  async function suggest() {
    asking.abort();
    highlight(-1);
    const { signal } = (asking = new AbortController()), prefix = input.value.trimStart();
    if (!prefix || info.lacks.suggest) return close();
    if (info.nodes === undefined) await new Promise((go) => setTimeout(go, LIVE_PAUSE_MS));
    const reply = await ask("suggest", { prefix }, signal).catch(() => null);
    if (!signal.aborted) show(reply?.suggestions ?? []);
  }

  function show(suggestions) {
    const chosen = found[active]?.name; // A reply may come between an arrow key and Enter.
    found = suggestions;
    put(list, found.map(option)).hidden = !found.length;
    input.setAttribute("aria-expanded", String(found.length > 0));
    highlight(found.findIndex(({ name }) => name === chosen));
  }

  function option({ name, label: shown, redirect }, index) {
    const detail = redirect ? `from ${redirect}` : shown && name;
    return h("li", {
      id: `${id}-${index}`, role: "option",
      onmousedown: (event) => event.preventDefault(), // Keeps the focus in the box.
      onclick: () => choose(name),
    }, h("bdi", {}, shown ?? name), detail && h("small", {}, detail));
  }

  function highlight(index) {
    active = index;
    [...list.children].forEach((item, i) => item.setAttribute("aria-selected", String(i === index)));
    input.setAttribute("aria-activedescendant", list.children[index]?.id ?? "");
  }

  function close() {
    asking.abort();
    show([]);
  }

  function choose(name) {
    input.value = name;
    close();
    if (name) onchoose(name);
  }

  function press(event) {
    if (event.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key], stops = found.length + 1;
    if (step || event.key === "Enter") event.preventDefault();
    if (step && !found.length) suggest();
    else if (step) highlight(((active + 1 + step + stops) % stops) - 1);
    else if (event.key === "Enter") choose(found[active]?.name ?? input.value.trim());
    else if (event.key === "Tab" && found[active]) input.value = found[active].name;
    else if (event.key === "Escape") close();
  }

  return { input, element: h("div.combobox", {}, h("label", { for: id }, label), input, list) };
}
