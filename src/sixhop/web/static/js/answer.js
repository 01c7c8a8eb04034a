// The answer to a search: its figures, its picture and a page of its paths.

import { LIMIT, change, queryOf, rulesOf } from "./address.js";
import { ask } from "./api.js";
import { announce, h } from "./dom.js";
import { shownName } from "./labels.js";
import { measureOf, unmeasured } from "./link_rules.js";
import { action, bothWaysAction, clearRulesAction, notice, prose } from "./notices.js";
import { copyButton, effort, figure, pageNumber } from "./parts.js";
import { PAGE_LENGTH, measuredList, measuredListing, pathList } from "./paths.js";
import { pictureFrame } from "./picture.js";
import { banningAllBut } from "./rules.js";
import { costText, counted, isLive, number, plural, tally } from "./words.js";

const LONGEST_ON_MAP = 200; // The limit of the API.
const MEASURED_DRAWN = 3; // The links of more would bury the best path under their values.

/** Return the function that gives the content for a state. `typed` is that state as it was typed. */
export function answerBuilder(info) {
  const frame = pictureFrame();

  return async (state, typed, signal) => {
    const question = { source: state.source, target: state.target, via: state.via, ...rulesOf(state) };
    const page = pageNumber(state.page), measure = measureOf(state);
    const all = !isLive(info) || Boolean(state.all); // Live, all paths cost many more requests than one.
    const listing = measure ? measuredListing(page) : { offset: (page - 1) * PAGE_LENGTH, limit: all ? PAGE_LENGTH : 1 };
    // With the ends as typed, the answer tells of their redirects.
    const answer = await ask("path", { ...question, source: typed.source, target: typed.target, ...listing, why: !info.lacks.why }, signal);
    if (answer.distance === null) return noPath(info, answer, state);

    const banning = banningAllBut([state.source, state.target, ...state.via]);
    const isWhole = all && !answer.budget_spent && !measure; // Only shortest paths lie in layers.
    const limit = isWhole ? null : measure ? MEASURED_DRAWN : 1;
    const remark = measure && answer.paths.length > MEASURED_DRAWN && `The picture has the ${MEASURED_DRAWN} ${bestBy(measure)} paths, the first in bold.`;
    await frame.draw({ route: "path", question: { ...question, limit }, version: [answer.origin, answer.count], banning, remark }, signal);
    announce(measure ? `The ${bestBy(measure)} path costs ${costText(answer.cost)}.` : `${counted(...apart(info, answer)[0])} apart.`);
    return [
      h("div.card.result", {},
        summary(info, answer, measure),
        answer.steps?.length > 0 && h("ol.steps", {}, answer.steps.map((step) => h("li", { dir: "auto" }, step))),
        frame.element),
      h("p.aside", {}, remarks(info, answer, measure).map((remark) => [prose(remark), " "])),
      measure ? measuredList(info, answer, page, banning, bestBy(measure)) : pathList(info, answer, page, banning),
    ];
  };
}

/** Counts with their units. In a two-mode graph a degree is two links. */
function apart(info, { distance, degrees, cost }) {
  if (cost !== null) return [[distance, "link"]];
  if (!info.modes) return [[distance, "degree"]];
  return degrees === null ? [[distance, "link"]] : [[degrees, "degree"], [distance, "link"]];
}

const bestBy = ({ rule }) => rule.wording.word.split(" ")[0];

function summary(info, answer, measure) {
  const { count, exact, paths } = answer;
  const turnsBack = info.directed && answer.how?.[0]?.some(({ direction }) => direction === "backward"); // The map keeps to direction.
  const onMap = info.map && !turnsBack && paths[0]?.length > 1 && paths[0].length <= LONGEST_ON_MAP && `map?${queryOf({ graph: info.name, path: paths[0] })}`;
  return h("div.summary", {},
    measure && figure(`${exact ? "" : "≤ "}${costText(answer.cost)}`, `cost, ${measure.rule.wording.word} ${measure.column}`),
    apart(info, answer).map(([length, unit]) => figure(`${exact || measure ? "" : "≤ "}${number(length)}`, plural(length, unit))),
    count !== null && figure(`${answer.count_is_lower_bound ? "≥ " : ""}${tally(count)}`, plural(count, exact ? "shortest path" : "path")),
    effort(answer),
    h("div.row", {},
      count === null && !measure && action("Find all shortest paths", () => change({ all: 1 })),
      onMap && h("a.button", { href: onMap }, "See on the map"),
      copyButton()));
}

function remarks(info, answer, measure) {
  return [
    ...Object.entries(answer.redirects).map(([alias, name]) => `${alias} redirects to ${shownName(name)}`),
    answer.count_is_lower_bound && `The search stopped because ${answer.reason}, so there may be more paths`,
    !answer.exact && (answer.budget_spent ? "A shorter path may exist" : `Some pages or links are missing, so a ${measure ? "better" : "shorter"} path may exist`),
    measure?.rule.wording.note?.replace("{}", () => measure.column),
    unmeasured(answer, measure),
    answer.note,
    info.origin.site && info.lacks.why && `No sentences are shown: ${info.lacks.why}`,
    `From ${answer.origin}`,
  ].filter(Boolean);
}

function noPath(info, answer, state) {
  const ends = `from ${shownName(answer.source)} to ${shownName(answer.target)}`;
  const source = [answer.note, unmeasured(answer, measureOf(state)), `From ${answer.origin}.`].filter(Boolean).join(" ");
  const swap = action("Try the other way", () => change(reversed(state)));
  if (answer.budget_spent) {
    const bound = answer.at_least ? ` Any path has at least ${counted(answer.at_least, "link")}.` : "";
    return notice("No answer yet", `The search stopped because ${answer.reason}.${bound}`,
      action("Keep searching", () => change({})));
  }
  if (answer.at_least !== null) {
    return notice(`More than ${counted(answer.at_least - 1, "link")} ${ends}`,
      `${answer.exact ? "No path is" : "No path was found"} within the limit. There may be a longer one. ${source}`,
      action("Lift the limit", () => change({ [LIMIT]: null })));
  }
  return notice(`${answer.exact ? "No path" : "Found no path"} ${ends}`, `The reason: ${answer.reason}. ${source}`,
    bothWaysAction(answer),
    clearRulesAction(), info.directed !== false && swap);
}

/** The changes that ask the same question the other way. */
export const reversed = ({ source, target, via }) => ({ source: target, target: source, via: via.toReversed() });
