// Move through a race, alone or in a room. The server judges each move, and this only sends it.

import { current, linkTo } from "./address.js";
import { load } from "./notices.js";
import { scrollToTop } from "./turn.js";

const DOUBLE_TAP_MS = 300, DOUBLE_TAP_PIXELS = 24;
const stepOf = (state) => Number(state.step) || 0;

/**
 * Show a race in `area` until `signal` aborts. `request(move)` returns a function that asks for
 * the position after that move, and may be called again. `draw(position, play)` gives its content.
 * Each click leaves an entry in the history, so that the browser's Back is a move like any other.
 */
export function racer(area, signal, request, draw) {
  let position, moving = false, step = stepOf(current()), lastClick, lastMove;

  async function show(move) {
    const fetchPosition = request(move), before = position, focused = document.activeElement;
    const byKeyboard = area.contains(focused) && focused.matches(":focus-visible");
    moving = true;
    await load(area, signal, "Opening the page…", async (signal) => {
      const next = await fetchPosition(signal);
      signal.throwIfAborted();
      if (next instanceof Node) return next;
      if (before && next.trail.length > before.trail.length && !next.done) {
        history.pushState(null, "", linkTo({ ...current(), step: ++step }));
      }
      return draw((position = next), play);
    });
    moving = false;
    if (signal.aborted || (position?.path.length === before?.path.length && !position?.done)) return;
    if (position?.done) scrollTo(0, 0);
    else scrollToTop(area);
    // On a touch screen the focus would bring up the keyboard, over half of the page.
    if (byKeyboard || matchMedia("(pointer: fine)").matches) area.querySelector("#filter")?.focus({ preventScroll: true });
  }

  function play(move) {
    if (moving) return;
    lastMove = lastClick && { click: lastClick, isLink: move.startsWith("click:") };
    show(move);
  }

  /** The second click of two would land on whatever the first has brought under the pointer. */
  function ignoreRepeat(event) {
    const first = lastMove?.click, pause = event.timeStamp - first?.timeStamp;
    const isNear = Math.hypot(event.clientX - first?.clientX, event.clientY - first?.clientY) < DOUBLE_TAP_PIXELS;
    const isDoubleTap = event.pointerType === "touch" && lastMove?.isLink && isNear && pause < DOUBLE_TAP_MS;
    if (isDoubleTap || (event.detail > 1 && first === lastClick)) (event.preventDefault(), event.stopPropagation());
    else lastClick = event;
  }
  addEventListener("click", ignoreRepeat, { capture: true, signal });

  /** Follow the address. Forward undoes nothing, and neither does Back where it is no legal move. */
  function update(state) {
    const wentBack = stepOf(state) < step;
    step = stepOf(state);
    if (wentBack && position?.can_go_back && !position.done) play("back");
  }

  show(null);
  return { update, refresh: () => moving || show(null) };
}
