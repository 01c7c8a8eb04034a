// Find pages among those on the map. All their names are folded into one string for each kind of
// name, which the browser scans very quickly.

import { folded } from "../js/words.js";

const MAX_MATCHES = 10, MAX_SUGGESTIONS = 5, MAX_MISSPELT_LENGTH = 60;

const loose = (text) => folded(text).replaceAll("_", " ");

class Index {
  constructor(lines, row) {
    this.row = row;
    this.text = `\n${loose(lines.join("\n"))}\n`;
    this.starts = new Uint32Array(lines.length + 1);
    for (let line = 1; line <= lines.length; line++)
      this.starts[line] = this.text.indexOf("\n", this.starts[line - 1] + 1);
  }

  // `next(text, from)` gives the place of the next match, or -1.
  *rows(next) {
    const { text, starts } = this;
    for (let line = 0; line < starts.length - 1; line++) {
      const at = next(text, starts[line]);
      if (at < 0) return;
      while (starts[line + 1] <= at) line++;
      yield this.row(line);
    }
  }
}

const holding = (part) => (text, from) => text.indexOf(part, from);

// Matches a line in which one letter is wrong, missing or extra, or two are swapped.
function resembling(wanted) {
  const letters = [...wanted].map((letter) => `\\u{${letter.codePointAt(0).toString(16)}}`);
  const around = (at, length) => `${letters.slice(0, at).join("")}.{0,2}${letters.slice(at + length).join("")}`;
  const pattern = new RegExp(`\n(?:${letters.flatMap((_, at) => [around(at, 1), around(at, 2)]).join("|")})\n`, "gu");
  return (text, from) => Object.assign(pattern, { lastIndex: from }).exec(text)?.index ?? -1;
}

/** The title in the address of one of the wiki's articles. Other text stays as it is. */
function titleIn(text, articleUrl) {
  const bare = (url) => url.replace(/^https?:\/\//, "").replace(".m.", ".");
  if (!articleUrl || !bare(text).startsWith(bare(articleUrl))) return text;
  const title = bare(text).slice(bare(articleUrl).length).split(/[?#]/)[0];
  return new URLSearchParams(`title=${title.replace(/[+&]/g, encodeURIComponent)}`).get("title");
}

/** Its rows are like those of /api/suggest. */
export class Finder {
  constructor({ names, labels, aliases, articleUrl }) {
    const row = (node, redirect = null) => ({ name: names[node], label: labels?.[node] || null, redirect });
    this.articleUrl = articleUrl;
    this.indexes = [
      ...[labels, names].filter(Boolean).map((lines) => new Index(lines, row)),
      new Index(aliases.map(([alias]) => alias), (line) => row(aliases[line][1], aliases[line][0])),
    ];
  }

  wanted(text) {
    return loose(titleIn(text.trim(), this.articleUrl)).trim();
  }

  matching(searches, limit = Infinity) {
    const found = new Map();
    for (const search of searches) {
      for (const index of this.indexes) {
        for (const row of index.rows(search)) {
          if (!found.has(row.name)) found.set(row.name, row);
          if (found.size === limit) return [...found.values()];
        }
      }
    }
    return [...found.values()];
  }

  /** Equal names, then those that start so, have a word that does, or hold the text anywhere. */
  suggest(text) {
    const wanted = this.wanted(text);
    const parts = wanted ? [`\n${wanted}\n`, `\n${wanted}`, ` ${wanted}`, wanted] : [];
    return this.matching(parts.map(holding), MAX_MATCHES);
  }

  equal(text) {
    const wanted = this.wanted(text);
    return wanted ? this.matching([holding(`\n${wanted}\n`)]) : [];
  }

  similar(text) {
    const wanted = this.wanted(text);
    if (!wanted || wanted.length > MAX_MISSPELT_LENGTH) return [];
    return this.matching([holding(`\n${wanted}`), resembling(wanted), holding(wanted)], MAX_SUGGESTIONS);
  }
}
