// The first-link view: one article's chain, beside where all chains lead.

import { change, linkTo } from "./address.js";
import { ask } from "./api.js";
import { columns, ranking } from "./charts.js";
import { combobox } from "./combobox.js";
import { announce, h } from "./dom.js";
import { load, prose } from "./notices.js";
import { figure, outsideLink, trail } from "./parts.js";
import { articleUrl, counted, number, percent } from "./words.js";

export function firstLinkView(info) {
  const box = combobox(info, { id: "start", label: "Start from", placeholder: "An article", onchoose: follow });
  const chain = h("div"), overview = h("div.stack");
  load(overview, new AbortController().signal, "Following every chain…", () => roads(info));

  function follow() {
    change({ start: box.value() });
  }

  const element = h("div", {},
    h("h1", {}, "Where does the first link lead?"),
    h("p.lede", {}, "Click the first link of an article, then the first link of the next, and keep going."),
    h("form.card.ends.single", { onsubmit: (event) => (event.preventDefault(), follow()) },
      box.element, h("button.primary", {}, "Follow")),
    h("div.pair", {}, chain, overview));

  function update({ start, until }, signal) {
    box.show(start);
    load(chain, signal, "Following links…", async () => (start
      ? chainCard(info, await ask("first-link", { start, until }, signal))
      : h("p.card.aside", {}, "Choose an article to see its chain.")));
    return start && `First links from ${start}`;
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

async function roads(info) {
  if (info.lacks.roads) return h("p.card.aside", {}, prose(info.lacks.roads));
  const { share, goal, mean_length: mean, lengths, funnels, loops, dead_ends: deadEnds } = await ask("roads");
  const from = (start) => linkTo({ view: "first-link", start });
  const rows = (counts) => Object.entries(counts).map(([name, count]) => [name, count, from(name)]);
  const looping = loops.map(({ members, articles }) => [members.join(" → "), articles, from(members[0])]);
  return [
    h("div.card.summary", {},
      figure(percent(share), `of articles lead to ${goal}`),
      mean !== null && figure(number(mean, 1), "links on average")),
    lengths.length > 1 && columns(`Articles by links to ${goal}`, lengths.map((count, n) => [n, count]).slice(1)),
    ranking("Most chains pass through", rows(funnels)),
    ranking("Most chains that loop end in", looping),
    ranking("Most chains that stop do so at", rows(deadEnds)),
  ];
}
