// The answer to a search: its figures, its picture and a page of its paths.

import { change, current, queryOf, rulesOf } from "./address.js";
import { ask } from "./api.js";
import { announce, h, put } from "./dom.js";
import { action, load, notice, prose } from "./notices.js";
import { PAGE_LENGTH, pathList } from "./paths.js";
import { picture, shapeFor } from "./picture.js";
import { including } from "./rules.js";
import { counted, duration, labelled, plural, tally } from "./words.js";

export function answerArea(info) {
  const element = h("section.answer", { "aria-label": "Answer" });
  let drawn = {}; // Paging keeps the picture.

  async function build(state, signal) {
    const question = { source: state.source, target: state.target, via: state.via, ...rulesOf(state) };
    const page = Math.max(parseInt(state.page) || 1, 1);
    // On a live wiki, all paths cost many more requests than one.
    const all = info.nodes !== undefined || Boolean(state.all);
    const listing = { offset: (page - 1) * PAGE_LENGTH, limit: all ? PAGE_LENGTH : 1, why: !info.lacks.why };
    const answer = await ask("path", { ...question, ...listing }, signal);
    if (answer.distance === null) return noPath(answer, state);

    const isFixed = (name) => [answer.source, answer.target, ...state.via].includes(name);
    const banning = (name) => !isFixed(name) && (() => change({ avoid: including(current().avoid, name) }));
    const key = `${queryOf({ ...question, all })} ${answer.origin} ${answer.count}`;
    if (key !== drawn.key) {
      const { width, upright } = shapeFor(answer.distance);
      const layers = all ? await ask("layers", { ...question, width }, signal) : onlyPath(answer);
      drawn = { key, picture: picture(layers, upright, banning) };
    }
    announce(`${counted(answer.distance, "degree")} apart.`);
    return [
      h("div.card.result", {}, summary(info, answer), drawn.picture),
      remarks(info, answer).map((remark) => h("p.aside", {}, prose(remark))),
      pathList(info, answer, page, banning),
    ];
  }

  return {
    element,
    show: (state, signal) => load(element, signal, "Searching…", () => build(state, signal)),
    clear: (content) => put(element, content).removeAttribute("aria-busy"),
  };
}

export const figure = (value, unit) => h("div.figure", {}, h("strong", {}, value), " ", h("span", {}, unit));

function summary(info, answer) {
  const { distance, count, exact, requests, paths } = answer;
  const onMap = info.map && paths.length > 0 && `map?${queryOf({ graph: info.name, path: paths[0] })}`;
  return h("div.summary", {},
    figure(`${exact ? "" : "≤ "}${distance}`, plural(distance, "degree")),
    count !== null && figure(tally(count), plural(count, exact ? "shortest path" : "path")),
    figure(...duration(answer.milliseconds)),
    requests !== null && figure(tally(requests), plural(requests, "request")),
    h("div.row", {},
      count === null && action("Find all shortest paths", () => change({ all: 1 })),
      onMap && h("a.button", { href: onMap }, "See on the map"),
      copyButton()));
}

export const copyButton = () =>
  navigator.clipboard && h("button.copy", { type: "button", onclick: copyLink }, "Copy link");

async function copyLink({ currentTarget: button }) {
  const copied = await navigator.clipboard.writeText(location.href).then(() => true, () => false);
  put(button, copied ? "Copied" : "Copy it from the address bar");
}

function remarks(info, answer) {
  return [
    ...Object.entries(answer.redirects).map(([alias, name]) => `${alias} redirects to ${name}`),
    !answer.exact && "This graph lacks some pages, so a shorter path may exist",
    info.origin.site && info.lacks.why && `No sentences are shown: ${info.lacks.why}`,
  ].filter(Boolean);
}

function onlyPath({ paths: [path = []], labels }) {
  const layer = (name, depth) => ({ size: 1, names: [name], shares: [1], links: depth ? [[0, 0]] : [] });
  return { layers: path.map(layer), labels };
}

function noPath(answer, state) {
  const [source, target] = [answer.source, answer.target].map((name) => labelled(name, answer.labels));
  if (answer.at_least !== null) {
    const bound = answer.at_least ? ` Any path has at least ${counted(answer.at_least, "link")}.` : "";
    return notice("No answer yet", `The search stopped because ${answer.reason}.${bound}`,
      action("Keep searching", () => change({})));
  }
  const ruled = state.links || [state.via, state.avoid, state.no].some((list) => list.length);
  return notice(`${answer.exact ? "No path" : "Found no path"} from ${source} to ${target}`,
    `The reason: ${answer.reason}`,
    Boolean(ruled) && action("Clear the rules", () => change({ via: [], avoid: [], no: [], links: null })),
    action("Try the other way", () => change({ source: state.target, target: state.source })));
}
