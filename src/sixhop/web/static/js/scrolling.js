// Back, Forward and Reload return to the same place. The browser would try before the content is there.

import { markPlace } from "./address.js";

const USER_MOVES = ["wheel", "touchmove", "keydown", "pointerdown"];

history.scrollRestoration = "manual";
for (const type of ["scrollend", "beforeunload"]) addEventListener(type, markPlace);

/** Scroll to `top` as `area` fills, until nothing in it is loading, the user moves or `signal` aborts. */
export function returnTo(top, area, signal) {
  const observer = new MutationObserver(scroll), ended = new AbortController();
  const end = () => (observer.disconnect(), ended.abort());

  function scroll() {
    scrollTo({ top, behavior: "instant" });
    if (!area.querySelector("[aria-busy]")) end();
  }
  for (const type of USER_MOVES) addEventListener(type, end, { signal: ended.signal });
  signal.addEventListener("abort", end);
  observer.observe(area, { subtree: true, childList: true, attributeFilter: ["aria-busy"] });
  scroll();
}
