// Where the map and the answers about it come from: the page itself, or the server.
// A source has the `map`, its `finder`, and `resolved`, `tree`, `card`, `route`, `chain` and `path`.

import { respell } from "../js/address.js";
import { ask, fetchReply, learnNodes, problem } from "../js/api.js";
import { learnLabels, learnNamesakes, shownName } from "../js/labels.js";
import { resolved } from "../js/nodes.js";
import { decoded, unpack } from "./bundle.js";
import { answeredRoute, firstLinkChain, followFirstLinks, givenPath, routeInTree, treeFrom } from "./routes.js";
import { Finder } from "./search.js";

class Source {
  constructor(bundle) {
    this.map = decoded(bundle);
  }

  // Made at the first search, which many visitors never make.
  get finder() {
    return (this.madeFinder ??= new Finder(this.map));
  }

  cardOf(name, label, [opening, picture, tags] = []) {
    learnLabels({ [name]: label });
    const node = this.map.nodeOf(name);
    return { node, name, title: this.map.titles[node] ?? shownName(name), opening, picture, tags };
  }
}

class FileSource extends Source {
  fixedRoot = !this.map.linkStarts && "This file is too large to hold the links. Use `sixhop map --root`, or the web app";

  constructor(bundle) {
    super(bundle);
    const beyond = Object.entries(bundle.beyond);
    this.beyond = new Map(beyond.map(([node, [name]]) => [name, Number(node)]));
    learnLabels(Object.fromEntries(beyond.map(([, [name, label]]) => [name, label])));
    learnNamesakes([...this.beyond.keys()], () => bundle.namesakesBeyond);
  }

  numberOf(name) {
    return this.map.nodeOf(name) ?? this.beyond.get(name);
  }

  async resolved(state) {
    const fields = ["root", "card"].filter((field) => state[field]);
    const exact = Object.fromEntries(fields.map((field) => [field, this.exactName(state[field])]));
    respell(exact);
    return { ...state, ...exact };
  }

  exactName(name) {
    if (this.numberOf(name) !== undefined) return name;
    const equal = this.finder.equal(name), ambiguous = equal.length > 1;
    if (equal.length === 1) return equal[0].name;
    const rows = (ambiguous ? equal : this.finder.similar(name)).map((row) => {
      const node = this.map.nodeOf(row.name);
      return ambiguous ? { ...row, description: this.map.cards[node]?.[0], links: this.map.links[node] } : row;
    });
    const message = ambiguous
      ? `“${name}” matches ${rows.length} pages. Choose one`
      : `Nothing on this map is named “${name}”${rows.length ? ". Did you mean…?" : ""}`;
    throw problem("unknown-name", message, { name, rows, ambiguous });
  }

  async tree(root) {
    if (this.fixedRoot) throw problem("unavailable", this.fixedRoot);
    return treeFrom(this.map, this.map.nodeOf(root));
  }

  async card(name) {
    const node = this.numberOf(name);
    return this.cardOf(name, this.map.labels?.[node] ?? this.map.beyond[node]?.[1], this.map.cards[node]);
  }

  async route(tree, card) {
    return routeInTree(this.map, tree, card, this.numberOf(card.name));
  }

  async chain(card) {
    return firstLinkChain(this.map, card, followFirstLinks(this.map, this.numberOf(card.name)));
  }

  async path() {
    throw problem("unavailable", "Only the web app can check a path and draw it");
  }
}

class ServerSource extends Source {
  served = true;

  resolved(state, signal) {
    return resolved(state, ["root", "card", "path"], signal);
  }

  async tree(root, signal) {
    return this.current(await askBundle("levels", { root, size: this.map.size }, signal));
  }

  async card(name, signal) {
    const { label, card } = this.current(await ask("map/card", { name }, signal));
    await learnNodes({ [name]: label });
    return this.cardOf(name, label, card);
  }

  async route(tree, card, signal) {
    const answer = await ask("path", { source: tree.rootName, target: card.name }, signal);
    return answeredRoute(this.map, tree, card, answer);
  }

  async chain(card, signal) {
    return firstLinkChain(this.map, card, await ask("first-link", { start: card.name }, signal));
  }

  async path(path, signal) {
    return givenPath(this.map, this.current(await ask("map/path", { path }, signal)));
  }

  // An answer about a newer graph would be drawn on the wrong dots, or beside the wrong counts.
  current(reply) {
    if (reply.version === this.map.version) return reply;
    throw problem("outdated", "This map is of an older version of the graph, which has since been updated");
  }
}

async function askBundle(route, parameters, signal) {
  return unpack((await fetchReply(`map/${route}`, parameters, signal, (reply) => reply.arrayBuffer())).body);
}

async function embeddedBundle(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length).map((_, place) => text.charCodeAt(place));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return unpack(await new Response(stream).arrayBuffer());
}

export async function openSource({ limit }, signal) {
  const embedded = document.getElementById("bundle");
  if (embedded) return new FileSource(await embeddedBundle(embedded.textContent));
  return new ServerSource(await askBundle("points", { limit }, signal));
}
