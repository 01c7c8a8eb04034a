// The keys, which work wherever the focus is.

import { byId } from "./dom.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ZOOMS = { "+": 0.5, "=": 0.5, "-": -0.5 };
const PAN_PIXELS = 60, TURN_DEGREES = 15;

export function listenToKeys(scene, { search, clear }) {
  function actionFor({ key, shiftKey, target }) {
    const [right, down] = ARROWS[key] ?? [];
    if (target === search) return key === "Escape" && clear;
    if (key === "Escape") return clear;
    if (key === "/") return () => (search.focus(), search.select());
    if (key in ZOOMS) return () => scene.zoomBy(ZOOMS[key]);
    if (key in ARROWS && shiftKey) return () => scene.turnBy(right * TURN_DEGREES, down * TURN_DEGREES);
    return key in ARROWS && (() => scene.panBy(right * PAN_PIXELS, down * PAN_PIXELS));
  }

  addEventListener("keydown", (event) => {
    const isForOthers = event.ctrlKey || event.metaKey || event.altKey || event.isComposing;
    const action = !isForOthers && !byId("help").matches(":popover-open") && actionFor(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
}
