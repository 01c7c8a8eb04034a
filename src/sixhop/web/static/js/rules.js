// The switches, required stops and bans. Each change goes straight into the address.

import { current } from "./address.js";
import { combobox } from "./combobox.js";
import { h, put } from "./dom.js";
import { shownName } from "./labels.js";
import { prose } from "./notices.js";

const without = (list, item) => list.filter((other) => other !== item);
export const including = (list, item) => [...without(list, item), item];

const noKind = (kind, label) => ({
  needs: kind,
  label,
  isOn: (state) => state.no.includes(kind),
  set: (state, on) => ({ no: (on ? including : without)(state.no, kind) }),
});

const SWITCHES = [
  noKind("lists", "No lists"),
  noKind("dates", "No dates"),
  noKind("disambiguation", "No disambiguation"),
  {
    needs: "text",
    label: "No navigation boxes",
    isOn: (state) => state.links === "text",
    set: (_state, on) => ({ links: on ? "text" : null }),
  },
];
const LISTS = {
  via: { label: "Add a required stop", placeholder: "+ Go through…", chip: "via" },
  avoid: { label: "Ban a page", placeholder: "+ Ban a page…", chip: "not" },
};

/** `lists` names those of `via` and `avoid` to offer. `apply` is given the changes to the state. */
export function rulesPanel(info, lists, apply) {
  const switches = SWITCHES.map((rule) => h("input", {
    type: "checkbox", role: "switch", disabled: rule.needs in info.lacks,
    onchange: ({ target }) => apply(rule.set(current(), target.checked)),
  }));
  const boxes = Object.fromEntries(lists.map((list) => [list, adder(info, list, apply)]));
  const chips = h("div.row.chips");
  const lacking = SWITCHES.filter((rule) => rule.needs in info.lacks);

  function chip(state, list, name, index) {
    const remove = () => {
      boxes[list].input.focus({ preventScroll: true });
      apply({ [list]: state[list].toSpliced(index, 1) });
    };
    return h(`button.chip.${list}`,
      { type: "button", "aria-label": `Remove: ${LISTS[list].chip} ${shownName(name)}`, onclick: remove },
      h("small", {}, LISTS[list].chip), h("bdi", {}, shownName(name)));
  }

  const element = h("div.rules", { role: "group", "aria-label": "Rules" },
    h("div.row", {},
      SWITCHES.map((rule, i) => h("label.switch", { title: info.lacks[rule.needs] }, switches[i], rule.label)),
      h("div.adders", {}, Object.values(boxes).map((box) => box.element))),
    chips,
    lacking.length > 0 && h("details.aside", {},
      h("summary", {}, "Why are some rules off?"),
      lacking.map((rule) => h("p", {}, `${rule.label}: `, prose(info.lacks[rule.needs])))));

  function update(state) {
    SWITCHES.forEach((rule, i) => {
      switches[i].checked = rule.isOn(state);
      switches[i].disabled = rule.needs in info.lacks && !switches[i].checked;
    });
    put(chips, lists.map((list) => state[list].map((name, i) => chip(state, list, name, i))));
  }

  /** Take what is typed but not yet entered, as changes to the state. */
  function pending() {
    const typed = lists.filter((list) => boxes[list].value());
    const changes = Object.fromEntries(typed.map((list) => [list, including(current()[list], boxes[list].value())]));
    for (const list of typed) boxes[list].clear();
    return changes;
  }
  return { element, update, pending };
}

function adder(info, list, apply) {
  const box = combobox(info, {
    id: list,
    ...LISTS[list],
    onchoose(name) {
      box.clear();
      apply({ [list]: including(current()[list], name) });
    },
  });
  return box;
}
