// Build elements. Strings only ever become text nodes, so no title can be taken for markup.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (isGiven(value)) element.setAttribute(name, value === true ? "" : value);
  }
  return put(element, children);
}

const isGiven = (value) => value !== null && value !== undefined && value !== false;

/** Replace an element's children. Lists are flattened, and null and false are left out. */
export function put(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(isGiven));
  return element;
}

/** `h("p.note", {title: "x"}, "text")` makes `<p class="note" title="x">text</p>`. */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = fill(document.createElement(tag), attributes, children);
  element.classList.add(...classes);
  return element;
}

export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

const ICONS = {
  swap: "M7 4 3 8l4 4M3 8h15M17 12l4 4-4 4M21 16H6",
  dice: "M7 3h10a4 4 0 0 1 4 4v10a4 4 0 0 1-4 4H7a4 4 0 0 1-4-4V7a4 4 0 0 1 4-4zM8 8h.1M16 8h.1M12 12h.1M8 16h.1M16 16h.1",
  ban: "M7 7l10 10M17 7 7 17",
  out: "M8 16 17 7M9 7h8v8",
};

export function icon(name) {
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: ICONS[name] }));
}

export function announce(text) {
  put(document.getElementById("announcer"), text);
}

export function retitle(text) {
  document.title = `${text} · sixhop`;
}
