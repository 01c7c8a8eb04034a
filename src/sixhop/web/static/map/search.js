// The search box. All titles are folded into one string, which the browser scans very quickly.

import { h, put } from "../js/dom.js";
import { folded } from "../js/words.js";
import { byId, swatch } from "./dom.js";

const MAX_MATCHES = 10;

// Returns a function that lists the equal titles or redirects, then titles that start so, then others.
function titleFinder({ titles, aliases }) {
  const redirects = new Map(aliases.map(([alias, node]) => [folded(alias), node]));
  const text = `\n${folded(titles.join("\n"))}\n`;
  const starts = new Uint32Array(titles.length + 1);
  for (let node = 1; node < starts.length; node++)
    starts[node] = text.indexOf("\n", starts[node - 1] + 1);
  return (query) => {
    const found = new Set(),
      wanted = folded(query);
    for (const pattern of [`\n${wanted}\n`, `\n${wanted}`, ` ${wanted}`, wanted]) {
      for (let node = 0; found.size < MAX_MATCHES; node++) {
        const at = text.indexOf(pattern, starts[node]);
        if (at < 0 || node === titles.length) break;
        while (starts[node + 1] <= at) node++;
        found.add(node);
      }
      if (redirects.has(wanted)) found.add(redirects.get(wanted));
    }
    return [...found];
  };
}

export function setUpSearch(map, colourFor, choose) {
  const box = byId("search"),
    list = byId("matches");
  let find,
    matches = [],
    active = 0;

  function render(open) {
    const options = matches.map((node, place) => h("li", {
      id: `match-${place}`, role: "option", "aria-selected": String(place === active), dir: "auto",
      onclick: () => accept(node),
    }, swatch(colourFor(node)), map.titles[node]));
    put(list, options.length ? options : h("li", {}, "No title on the map matches.")).hidden = !open;
    box.ariaExpanded = open;
    box.setAttribute("aria-activedescendant", open && options.length ? `match-${active}` : "");
  }

  function accept(node) {
    box.value = map.titles[node];
    box.blur();
    choose(node);
  }

  box.oninput = box.onfocus = () => {
    const query = box.value.replaceAll("_", " ").trim();
    find ??= titleFinder(map);
    [matches, active] = [query ? find(query) : [], 0];
    render(Boolean(query));
  };
  box.onkeydown = (event) => {
    if (!matches.length || event.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: matches.length - 1 }[event.key];
    if (event.key === "Enter") accept(matches[active]);
    if (!step) return;
    event.preventDefault();
    active = (active + step) % matches.length;
    render(true);
  };
  box.onblur = () => render(false);
  list.onmousedown = (event) => event.preventDefault(); // The box keeps the focus until the click.
}
