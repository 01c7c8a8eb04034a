// The first-link view: one article's chain, beside where all chains lead.

import { carried, change, current, linkTo } from "./address.js";
import { ask } from "./api.js";
import { bars, byDistance, ranking } from "./charts.js";
import { combobox } from "./combobox.js";
import { announce, h } from "./dom.js";
import { resolved } from "./nodes.js";
import { keptArea, load, prose } from "./notices.js";
import { figure, outsideLink, trail } from "./parts.js";
import { articleUrl, counted, isLive, number, percent } from "./words.js";

const ENDINGS = { arrived: "arrive", loop: "end in a loop", "dead end": "reach a dead end", "missing page": "leave the graph" };

export function firstLinkView(info) {
  const follow = () => change({ start: start.value(), until: until.value() });
  const start = combobox(info, { id: "start", label: "Start from", placeholder: "An article", onchoose: follow });
  const until = combobox(info, { id: "until", label: "Until", placeholder: "The article on philosophy", onchoose: follow });
  const chain = h("div"), overview = keptArea(h("div.stack"), "Following every chain…");

  const element = h("div", {},
    h("h1", {}, "Where does the first link lead?"),
    h("p.lede", {}, "Click the first link of an article, then the first link of the next, and keep going. Links in italics or parentheses are skipped."),
    h("form.card.ends.chain", { onsubmit: (event) => (event.preventDefault(), follow()) },
      start.element, until.element, h("button.primary", {}, "Follow")),
    h("div.pair", {}, chain, overview.element));

  function showForm(state) {
    start.show(state.start);
    until.show(state.until);
  }

  async function showChain(typed, signal) {
    const isFirst = !chain.hasChildNodes();
    const shown = await load(chain, signal, "Following links…", async (signal) => {
      const state = await resolved(typed, ["start", "until"], signal, isLive(info));
      showForm(state);
      if (!state.start) return h("div.card.aside", {}, "Choose an article to see its chain.");
      return chainCard(info, await ask("first-link", { start: state.start, until: state.until }, signal));
    });
    if (shown && !isFirst) chain.scrollIntoView({ block: "nearest" });
  }

  function update(state, signal) {
    showForm(state);
    showChain(state, signal);
    overview.show(state.until, signal, (signal) => report(info, state.until, signal));
    return state.start && `First links from ${state.start}`;
  }
  return { element, update };
}

function chainCard(info, { chain, ending, goal, loops_to: loopsTo }) {
  const links = counted(chain.length - 1, "link");
  const [heading, last] = {
    arrived: [`${goal} in ${links}`],
    loop: [`A loop after ${links}`, `leads back to ${loopsTo}`],
    "dead end": [`A dead end after ${links}`, "has no first link"],
    "missing page": [`Out of the graph after ${links}`, "is not in this graph"],
  }[ending];
  announce(heading);
  return h("div.card", {}, trail(heading, chain.map((title, index) =>
    [outsideLink(articleUrl(info, title), title), index === chain.length - 1 && last])));
}

async function report(info, until, signal) {
  if (info.lacks.roads) return h("div.card.aside", {}, prose(info.lacks.roads));
  const roads = await ask("roads", { until }, signal).catch((error) => {
    if (error.code !== "unknown-name") throw error; // The chain's place already says so.
  });
  if (!roads) return null;
  const { goal, has_goal: hasGoal, longest, lengths } = roads, articles = counted(roads.articles, "article");
  const endings = Object.entries(roads.endings).filter(([ending]) => hasGoal || ending !== "arrived");
  const from = (start) => linkTo({ view: "first-link", ...carried(current()), start });
  const rows = (counts) => Object.entries(counts).sort(([, a], [, b]) => b - a).map(([name, count]) => [name, count, from(name)]);
  const loops = roads.loops.map(({ members, articles }) => [members.join(" → "), articles, from(members[0])]);
  return [
    h("div.card.stack", {},
      hasGoal ? figure(percent(roads.share), `of ${articles} lead to ${goal}`) : [
        h("h2", {}, "This graph has no article “", h("bdi", {}, goal), "”"),
        h("p.aside", {}, `Choose another goal under “Until”. Without one, the chains of its ${articles} end like this:`),
      ],
      h("ul.endings", {}, endings.map(([ending, count]) =>
        h("li", {}, h("strong", {}, number(count)), ` ${ENDINGS[ending]}`))),
      longest !== null && h("p.aside", {},
        `Arriving takes ${number(roads.mean_length, 1)} links on average, and ${number(lengths.length - 1)} from `,
        h("a", { href: from(longest) }, longest), ".")),
    hasGoal && bars(`How far it is to ${goal}`, ["Links", "Articles"], byDistance(lengths)),
    ranking("Most chains pass through", rows(roads.funnels)),
    ranking("Most chains that loop end in", loops),
    ranking("Most chains that stop do so at", rows(roads.dead_ends)),
  ];
}
