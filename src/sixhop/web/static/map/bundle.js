// Read the map as atlas/bundle.py packs it.

const ARRAY_TYPES = {
  uint8: Uint8Array,
  uint16: Uint16Array,
  uint32: Uint32Array,
  int32: Int32Array,
};
const ALIGNMENT = 4;
const BEFORE_ALIAS = "\x1f";
export const GRID = 65535;

export function unpack(buffer) {
  const aligned = (offset) => Math.ceil(offset / ALIGNMENT) * ALIGNMENT;
  const length = new DataView(buffer).getUint32(0, true);
  const bundle = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, ALIGNMENT, length)));
  let offset = aligned(ALIGNMENT + length);
  for (const [name, type, size] of bundle.arrays) {
    bundle[name] = new ARRAY_TYPES[type](buffer, offset, size);
    offset = aligned(offset + bundle[name].byteLength);
  }
  return bundle;
}

// A label that several nodes share has the name beside it, as in the command.
const titlesOf = (names, labels, isShared) =>
  labels.map((label, node) => (label && isShared[node] ? `${label} [${names[node]}]` : label || names[node]));

export function decoded(bundle) {
  const lines = (bytes) => new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes).split("\n");
  const aliases = [];
  const names = lines(bundle.names).map((line, node) => {
    if (!line.includes(BEFORE_ALIAS)) return line;
    const [name, ...others] = line.split(BEFORE_ALIAS);
    for (const alias of others) aliases.push([alias, node]);
    return name;
  });
  const labels = bundle.labels && lines(bundle.labels);
  const titles = labels ? titlesOf(names, labels, bundle.isShared) : names;
  const layouts = {};
  for (const [name, reach] of Object.entries(bundle.reach)) {
    layouts[name] = new Float32Array(bundle[name]).map((step) => ((2 * step) / GRID - 1) * reach);
  }
  const regionOf = (node) => Math.floor(bundle.district[node] / bundle.districtsPerRegion);
  const nodeOf = (name) => {
    const node = names.indexOf(String(name));
    return node < 0 ? undefined : node;
  };
  return { ...bundle, size: names.length, nodeOf, names, labels, titles, aliases, layouts, regionOf };
}

/** An area is named by a tag, or else by the number of a page. */
export const areaTitle = (map, name) => (typeof name === "string" ? name : map.titles[name]);
