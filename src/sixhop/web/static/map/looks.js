// The colour and the size of each dot.

const hex = (code) => [0, 2, 4].map((start) => parseInt(code.slice(start, start + 2), 16));
// Regions are numbered around the map, and neighbours in this list differ clearly.
const REGION_COLOURS =
  "ff6b81 ffc24b 4fd6a0 5aa9ff d98bff ff9455 b4e05a 45d4e8 9690ff ff8fd0 f2e57a 6fe07c 9cc8ff f0b49a"
    .split(" ")
    .map(hex);
const LEVEL_COLOURS =
  "ffffff ffe27a ff9a52 f45f9c 9a7bff 4aa8ff 3fdccb 8be07a d5e8b0 cdb48c c98f8f b08fc0 8f9fd0 7fb0b8 8aa890 a8a880"
    .split(" ")
    .map(hex);
const UNREACHED_COLOUR = hex("66708c");
const GREYED = [135, 146, 180, 105];
const OPAQUE = 255;
const SMALLEST = 0.55,
  LARGEST = 6,
  GAIN = 0.7,
  SIZE_POWER = 0.42;

export const css = ([red, green, blue]) => `rgb(${red} ${green} ${blue})`;
export const regionColour = (region) => REGION_COLOURS[region % REGION_COLOURS.length];
export const levelColour = (level) => LEVEL_COLOURS[level] ?? UNREACHED_COLOUR;

export function colourOf(map, state, node) {
  return state.colour === "level"
    ? levelColour(state.tree.levels[node])
    : regionColour(map.regionOf(node));
}

// A dot that is hidden has no opacity. The open card and a route show even if their level is hidden.
export function dotColours(map, state) {
  const colours = new Uint8Array(4 * map.size);
  const paint = (node, [red, green, blue, opacity = OPAQUE]) => {
    colours[4 * node] = red;
    colours[4 * node + 1] = green;
    colours[4 * node + 2] = blue;
    colours[4 * node + 3] = opacity;
  };
  for (let node = 0; node < map.size; node++) {
    if (state.hidden.has(state.tree.levels[node])) continue;
    paint(node, state.route ? GREYED : colourOf(map, state, node));
  }
  for (const stop of [state.card?.node, ...(state.route?.stops ?? [])]) {
    if (typeof stop === "number") paint(stop, colourOf(map, state, stop));
  }
  return colours;
}

// Sizes are relative to the mean count, so that every measure fills the map about as much.
export function dotSizes(counts) {
  const mean = counts.reduce((sum, count) => sum + count, 0) / counts.length || 1;
  return new Float32Array(counts).map((count) =>
    Math.min(SMALLEST + GAIN * (count / mean) ** SIZE_POWER, LARGEST),
  );
}
