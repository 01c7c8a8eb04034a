// Move through a race, alone or in a room. The server judges each move, and this only sends it.

import { current, linkTo } from "./address.js";
import { h } from "./dom.js";
import { failure, load } from "./notices.js";
import { scrollToTop } from "./turn.js";

const DOUBLE_TAP_MS = 300, DOUBLE_TAP_PIXELS = 24;
const stepOf = (state) => Number(state.step) || 0;

/**
 * Show a race in `area` until `signal` aborts. `request(move)` returns a function that asks for
 * the position after that move, and may be called again. `draw(position, play)` gives its content.
 * Each click leaves an entry in the history, so that the browser's Back is a move like any other.
 */
export function racer(area, signal, request, draw) {
  let position, content, moving = false, lastClick, lastMove;
  let step = stepOf(current()), backsWaiting = 0; // Those of the browser, until each is answered.
  const addEntry = () => history.pushState(null, "", linkTo({ ...current(), step: ++step }));

  async function show(fetchPosition, backsMade = 0) {
    const before = position, focused = document.activeElement;
    const byKeyboard = area.contains(focused) && focused.matches(":focus-visible");

    async function build(signal) {
      const next = await fetchPosition(signal);
      signal.throwIfAborted();
      if (next instanceof Node) return next;
      if (before && next.trail.length > before.trail.length && !next.done) addEntry();
      return (content = draw((position = next), play));
    }

    /** The player is still on the same page, and may go on from it. */
    function failed(error) {
      const notice = failure(error, () => moving || show(fetchPosition));
      return content ? [content, h("div.setback", {}, notice)] : notice;
    }

    moving = true;
    const isAnswered = await load(area, signal, "Opening the page…", build, failed);
    moving = false;
    if (signal.aborted) return;
    if (isAnswered && (position?.path.length !== before?.path.length || position?.done)) arrive(byKeyboard);
    if (isAnswered) backsWaiting -= backsMade;
    else for (; backsWaiting > 0; backsWaiting--) addEntry(); // The history returns to where the race is.
    goBack();
  }

  /** Make the moves that the browser's Back has asked for, one after another. */
  function goBack() {
    if (moving || !backsWaiting) return;
    if (position?.can_go_back && !position.done) show(request("back"), 1);
    else backsWaiting = 0;
  }

  function arrive(byKeyboard) {
    if (position.done) scrollTo(0, 0);
    else scrollToTop(area);
    // On a touch screen the focus would bring up the keyboard, over half of the page.
    if (byKeyboard || matchMedia("(pointer: fine)").matches) area.querySelector("#filter")?.focus({ preventScroll: true });
  }

  function play(move) {
    if (moving) return;
    lastMove = lastClick && { click: lastClick, isLink: move.startsWith("click:") };
    show(request(move));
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
    backsWaiting += Math.max(step - stepOf(state), 0);
    step = stepOf(state);
    goBack();
  }

  const refresh = () => moving || show(request(null));
  refresh();
  return { update, refresh };
}
