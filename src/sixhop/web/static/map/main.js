// Open the map once, and then show each state that the address names.

import { carried, followAddress, linkTo } from "../js/address.js";
import { action, load, notice } from "../js/notices.js";
import { byId } from "./dom.js";
import { openSource } from "./sources.js";
import { Viewer } from "./viewer.js";

const LOADING = "Loading the map. The first time, it has to be drawn";
let viewer;

async function show(address, signal) {
  // A global, for the console and for tests.
  viewer ??= globalThis.viewer = new Viewer(await openSource(address, signal), address);
  try {
    await viewer.show(address, signal);
    return viewer.fault;
  } catch (error) {
    if (error.code !== "outdated") throw error;
    return notice("The graph has changed", error.message, action("Load the new map", () => location.reload()));
  }
}

followAddress((address, signal) => {
  if (!byId("bundle")) byId("home").href = `./${linkTo(carried(address))}`;
  load(byId("notice"), signal, viewer ? "Looking it up…" : LOADING, (ended) => show(address, ended));
});
