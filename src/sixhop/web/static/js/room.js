// A room, as a player or the big screen sees it: the lobby, a countdown, the race and its replay.

import { LIMIT, change, current, linkTo, visit } from "./address.js";
import { announce, h, put, retitle } from "./dom.js";
import { learnLabels, shownName } from "./labels.js";
import { action, notice } from "./notices.js";
import { racer } from "./racer.js";
import { keepSecrets, secretsOf, tell, watch } from "./room_api.js";
import { clockText, invitation, joinAddress, joinForm, raceHeading, rivals, standings, termsOf } from "./room_parts.js";
import { replay } from "./room_replay.js";
import { roundForm } from "./room_setup.js";
import { liveTrack } from "./track.js";
import { gauge, turnPage } from "./turn.js";

const TICK_MS = 100, HURRY_SECONDS = 10;
const ENDINGS = { finished: "You made it", "gave up": "You gave up", "out of time": "Time is up", "out of clicks": "Out of clicks" };

export function roomPage(info, area, state, signal) {
  const code = state.room, path = `/${encodeURIComponent(code)}`;
  const banner = h("p.banner", { role: "status" }), stage = h("div.stage", {}, h("h1.unseen", {}, "Room"));
  const clock = h("span.clock", { role: "timer" });
  let room, lag = 0, scene = {}, watching = {}, title = `Room ${code}`;

  const now = () => performance.now() / 1000 + lag; // The server's time, never ahead of it.
  const me = () => room.players.find(({ id }) => id === secretsOf(code).player?.id);
  const isScreen = () => Boolean(state.screen && secretsOf(code).host);
  const asHost = (method, route, body) => tell(method, path + route, secretsOf(code).host, body);
  const orComplain = (promise) => promise.catch((error) => put(banner, error.message));
  const setup = roundForm(info, (settings) => asHost("POST", "/round", settings));

  /** A host who plays is not sent the distances, but for the big screen in a tab of its own. */
  function connect() {
    const { host, player } = secretsOf(code), secret = isScreen() || !(room ? me() : player) ? host : undefined;
    if (watching.life && watching.secret === secret) return;
    watching.life?.abort();
    watching = { secret, life: new AbortController() };
    watch(code, secret, AbortSignal.any([signal, watching.life.signal]), onnews, ontrouble);
  }

  function onnews(news) {
    if (news.room.graph !== current().graph) return change({ graph: news.room.graph }, { replace: true });
    const wasCutOff = banner.hasChildNodes();
    [room, lag] = [news.room, news.now - performance.now() / 1000];
    learnLabels({ ...room.round?.card.labels, ...room.round?.outcome?.labels });
    put(banner);
    render();
    if (wasCutOff) scene.recover?.();
  }

  function ontrouble(error, isFinal) {
    if (!isFinal) return put(banner, ["storage", "busy"].includes(error.code) ? error.message : "No connection. Trying again…");
    if (error.code === "wrong-secret") return (keepSecrets(code, { host: undefined }), connect());
    room = null;
    scene.life?.abort();
    put(area, h("h1.unseen", {}, title), notice("No room here", error.message, h("a.button", { href: linkTo({ view: "play" }) }, "Back to Play")));
  }

  function sceneNow() {
    const { round } = room, player = !isScreen() && me();
    if (!round || round.outcome || round.void) return between;
    if (!player && !watching.secret) return latecomer;
    if (now() < round.starts) return countdown;
    if (!player) return bigScreen;
    return player.progress.status === "unfinished" ? racing : waiting;
  }

  function render() {
    connect();
    const create = sceneNow(), key = [create.name, room.round?.number, me()?.id, Boolean(watching.secret)].join();
    if (key !== scene.key) {
      scene.life?.abort();
      if (room.round && secretsOf(code).host) setup.carryOn(room.round);
      const life = new AbortController(), hadFocus = stage.contains(document.activeElement);
      scene = { key, life, create, ...create(AbortSignal.any([signal, life.signal])) };
      put(stage, scene.element);
      area.classList.toggle("watched", Boolean(watching.secret));
      scrollTo(0, 0);
      if (hadFocus) (stage.tabIndex = -1, stage.focus({ preventScroll: true }));
      retitle((title = room.round ? `Round ${room.round.number} in room ${code}` : `Room ${code}`));
    }
    scene.update?.();
    tick();
  }

  function tick() {
    if (!room?.round) return;
    if (sceneNow() !== scene.create) return render();
    const { starts, card } = room.round, toStart = starts - now(), left = toStart + card.terms.seconds;
    const text = toStart > 0 ? String(Math.ceil(toStart)) : clockText(Math.ceil(Math.max(left, 0)));
    if (clock.textContent !== text) put(clock, h("span", {}, text)).classList.toggle("hurry", left <= HURRY_SECONDS);
  }

  const join = () => joinForm(async (name) => {
    keepSecrets(code, { player: await tell("POST", `${path}/players`, null, { name }) });
    render();
  });
  const endButton = (text) => secretsOf(code).host && action(text, () => orComplain(asHost("DELETE", "/round")));

  function between() {
    const { round } = room, { host, player } = secretsOf(code), mine = !isScreen() && me();
    const remove = (secret) => ({ id }) => orComplain(tell("DELETE", `${path}/players/${id}`, secret));
    const table = standings(mine?.id, host && ((who) => confirm(`Remove ${who.name} from the room?`) && remove(host)(who)));
    const close = () => confirm("Close the room and delete its table?") &&
      orComplain(asHost("DELETE", "").then(() => visit(linkTo({ view: "play" }))));
    const leave = () => confirm("Leave the room and lose your points?") && remove(player.secret)(mine);
    const entry = !mine && !isScreen() && join(), results = round?.outcome && replay(room, mine?.id);
    const element = h("div", {},
      results ? results.heading : h("h1", {}, mine ? ["You are in, ", h("bdi", {}, mine.name)] : host ? "Invite your friends" : "Join the race"),
      round?.void && h("p.lede", {}, `Round ${round.number} does not count. ${round.void}. The table stands.`),
      h("div.hall", {},
        h("div.stack", {},
          !host && entry,
          results?.element,
          !results && invitation(code, host),
          host ? setup.element : mine && h("p.aside.patience", {}, "The host starts the next round.")),
        h("div.stack", {},
          table.element,
          host && results && setup.shortcut,
          host && entry,
          results && invitation(code, host),
          h("div.row.centred", {}, mine && action("Leave", leave), host && action("Close the room", close)))));
    return { element, update: () => (table.update(room), setup.ready(room)) };
  }

  function latecomer() {
    const lede = h("p.lede", {}, `Round ${room.round.number} is under way. Join, and you can still race in it.`);
    return { element: h("div.narrow", {}, h("h1", {}, "Join the race"), lede, join()) };
  }

  function countdown() {
    const { number, card } = room.round;
    announce(`Round ${number} is about to start. Get from ${shownName(card.source)} to ${shownName(card.target)}.`);
    return { element: h("div.countdown", {}, raceHeading(room.round), clock, endButton("Call it off")) };
  }

  function bigScreen() {
    const track = liveTrack();
    const fill = document.fullscreenEnabled && action("Full screen", () =>
      (document.fullscreenElement ? document.exitFullscreen() : area.requestFullscreen()));
    const element = h("div.screen", {},
      h("div.marquee", {}, raceHeading(room.round), clock),
      track.element,
      h("div.row.centred", {}, h("span.late", {}, "Join at ", joinAddress(code)), track.pagesSwitch, fill, endButton("End the round")));
    return { element, update: () => track.update(room) };
  }

  function racing(signal) {
    const { number, card } = room.round, { secret } = secretsOf(code).player;
    const element = h("div"), others = rivals(me().id);
    let after = 0;
    const request = (move) => {
      const body = move ? { move, round: number, after } : undefined;
      return async (signal) => {
        const { position, moves } = await tell(move ? "POST" : "GET", `${path}/game`, secret, body, signal);
        after = moves;
        return position ?? notice("The round is not running", "One moment", action("Look again", race.refresh));
      };
    };
    const draw = (position, play) => (position.done ? h("h1", {}, "One moment…") : turnPage(info, position, play, {
      hints: card.terms.hints,
      canGoBack: card.terms.back !== "forbidden",
      limited: card.rules[LIMIT] !== null,
      gauges: gauge("Time", clock),
      beneath: [others.element, termsOf(card)],
      actions: endButton("End the round"),
      giveUp: (move) => confirm("Give up this round?") && play(move),
    }));
    const race = racer(element, signal, request, draw);
    return { element, update: () => others.update(room), follow: race.update, recover: race.refresh };
  }

  function waiting() {
    const { id, progress } = me(), table = standings(id), verdict = ENDINGS[progress.status];
    announce(verdict);
    const element = h("div.narrow.stack", {},
      h("h1", {}, verdict),
      h("p.lede", {}, "The routes are shown when all are done, or in ", clock),
      table.element,
      h("div.row.centred", {}, endButton("End the round")));
    return { element, update: () => table.update(room) };
  }

  area.classList.add("room");
  put(area, banner, stage);
  const ticking = setInterval(tick, TICK_MS);
  signal.addEventListener("abort", () => clearInterval(ticking));

  function update(state, signal) {
    connect();
    if (secretsOf(code).host) setup.update(state, signal);
    scene.follow?.(state);
    return title;
  }
  return { update };
}
