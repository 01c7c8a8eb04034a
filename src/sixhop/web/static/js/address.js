// The whole state of the page is its query string, so that any state can be shared and Back works.

const LISTS = ["via", "avoid", "no", "route"];

export function current() {
  const query = new URLSearchParams(location.search);
  const lists = LISTS.map((name) => [name, query.getAll(name)]);
  return { ...Object.fromEntries(query), ...Object.fromEntries(lists) };
}

export function queryOf(values) {
  const pairs = Object.entries(values).flatMap(([name, value]) => [value].flat().map((v) => [name, v]));
  return new URLSearchParams(pairs.filter(([, value]) => ![undefined, null, false].includes(value)));
}

/** The address of a state of the current graph. */
export function linkTo(state) {
  return `?${queryOf({ graph: current().graph, ...state })}`;
}

export function visit(address, { replace = false } = {}) {
  const same = new URL(address, location).href === location.href;
  history[replace || same ? "replaceState" : "pushState"](null, "", address);
  dispatchEvent(new PopStateEvent("popstate"));
}

/** Change some of the state. Any change but paging starts again from the first page. */
export function change(changes, options) {
  visit(linkTo({ ...current(), page: null, ...changes }), options);
}

export const rulesOf = ({ avoid, no, links }) => ({ avoid, no, links });
