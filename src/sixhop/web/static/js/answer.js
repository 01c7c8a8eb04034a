// The answer to a search: its figures, its picture and a page of its paths.

import { change, current, queryOf, rulesOf } from "./address.js";
import { ask } from "./api.js";
import { announce, h, put } from "./dom.js";
import { shownName } from "./labels.js";
import { resolved } from "./nodes.js";
import { action, clearRulesAction, load, notice, prose } from "./notices.js";
import { copyButton, figure } from "./parts.js";
import { PAGE_LENGTH, pathList } from "./paths.js";
import { picture, shapeFor } from "./picture.js";
import { including } from "./rules.js";
import { counted, duration, plural, tally } from "./words.js";

export function answerArea(info, onresolved) {
  const element = h("section.answer", { "aria-label": "Answer" });
  let drawn = {}; // Paging keeps the picture.

  async function build(typed, signal) {
    const state = await resolved(typed, ["source", "target", "via", "avoid"], signal);
    onresolved(state);
    const question = { source: state.source, target: state.target, via: state.via, ...rulesOf(state) };
    const page = Math.max(parseInt(state.page) || 1, 1);
    // On a live wiki, all paths cost many more requests than one.
    const all = info.nodes !== undefined || Boolean(state.all);
    const listing = { offset: (page - 1) * PAGE_LENGTH, limit: all ? PAGE_LENGTH : 1, why: !info.lacks.why };
    const answer = await ask("path", { ...question, ...listing }, signal);
    if (answer.distance === null) return noPath(answer, state);

    const isFixed = (name) => [state.source, state.target, ...state.via].includes(String(name));
    const banning = (name) => !isFixed(name) && (() => change({ avoid: including(current().avoid, String(name)) }));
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
    show: (state, signal) => load(element, signal, "Searching…", (signal) => build(state, signal)),
    clear: (content) => put(element, content).removeAttribute("aria-busy"),
  };
}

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

function remarks(info, answer) {
  return [
    ...Object.entries(answer.redirects).map(([alias, name]) => `${alias} redirects to ${name}`),
    !answer.exact && "This graph lacks some pages, so a shorter path may exist",
    info.origin.site && info.lacks.why && `No sentences are shown: ${info.lacks.why}`,
  ].filter(Boolean);
}

function onlyPath({ paths: [path = []] }) {
  const layer = (name, depth) => ({ size: 1, names: [name], shares: [1], links: depth ? [[0, 0]] : [] });
  return { layers: path.map(layer) };
}

function noPath(answer, state) {
  const [source, target] = [answer.source, answer.target].map(shownName);
  if (answer.at_least !== null) {
    const bound = answer.at_least ? ` Any path has at least ${counted(answer.at_least, "link")}.` : "";
    return notice("No answer yet", `The search stopped because ${answer.reason}.${bound}`,
      action("Keep searching", () => change({})));
  }
  return notice(`${answer.exact ? "No path" : "Found no path"} from ${source} to ${target}`,
    `The reason: ${answer.reason}`,
    clearRulesAction(),
    action("Try the other way", () => change({ source: state.target, target: state.source })));
}
