// A room, as a player or the big screen sees it: the lobby, a countdown, the race and its replay.

import { LIMIT, change, current, linkTo, visit } from "./address.js";
import { learnNodes } from "./api.js";
import { announce, h, put, retitle } from "./dom.js";
import { shownName } from "./labels.js";
import { action, notice } from "./notices.js";
import { racer } from "./racer.js";
import { keepSecrets, secretsOf, tell, watch } from "./room_api.js";
import { betweenRounds } from "./room_between.js";
import { codeForm, joinAddress, joinForm } from "./room_door.js";
import { clockText, raceHeading, rivals, standings, termsOf } from "./room_parts.js";
import { roundForm } from "./room_setup.js";
import { liveTrack } from "./track.js";
import { gauge, turnPage } from "./turn.js";

const TICK_MS = 100, HURRY_SECONDS = 10;
const ENDINGS = { finished: "You made it", "gave up": "You gave up", "out of time": "Time is up", "out of clicks": "Out of clicks" };

export function roomPage(info, area, state, signal) {
  const code = state.room, path = `/${encodeURIComponent(code)}`;
  const banner = h("p.banner", { role: "status" }), stage = h("div.stage", {}, h("h1.unseen", {}, "Room"));
  const clock = h("span.clock", { role: "timer" });
  let room, missingId, lag = 0, scene = {}, watching = {}, title = `Room ${code}`;

  const now = () => performance.now() / 1000 + lag; // The server's time, never ahead of it.
  const myRow = () => room.players.find(({ id }) => id === secretsOf(code).player?.id);
  const me = () => (myRow()?.left ? undefined : myRow());
  const isScreen = () => Boolean(state.screen && secretsOf(code).host);
  const asHost = (method, route, body) => tell(method, path + route, secretsOf(code).host, body);
  const orComplain = (promise) => promise.catch((error) => put(banner, error.message));
  const setup = roundForm(info, (settings) => asHost("POST", "/round", settings));
  const entry = joinForm(async (name) => {
    const player = await tell("POST", `${path}/players`, secretsOf(code).player?.secret, { name });
    keepSecrets(code, { player });
    render();
  });
  const lockBox = h("input", {
    type: "checkbox", role: "switch",
    onchange: () => orComplain(asHost("PATCH", "", { locked: lockBox.checked })),
  });
  const lockSwitch = h("label.switch", {}, lockBox, "Close to newcomers"), farewell = h("div", { role: "alert" });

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
    const round = room.previous ?? room.round;
    // News cannot wait, so the scene is made again if it turns out to show namesakes.
    learnNodes({ ...round?.card.labels, ...round?.outcome?.labels })
      .then((hasNamesakes) => hasNamesakes && room && !signal.aborted && ((scene.key = null), render()));
    put(banner);
    render();
    if (wasCutOff) scene.recover?.();
  }

  function ontrouble(error, isFinal) {
    if (!isFinal) return put(banner, ["storage", "busy"].includes(error.code) ? error.message : "No connection. Trying again…");
    if (error.code === "wrong-secret") return (keepSecrets(code, { host: undefined }), connect());
    room = null;
    scene.life?.abort();
    put(area, h("h1.unseen", {}, title), notice("No room here", error.message, h("a.button", { href: linkTo({ view: "play" }) }, "Back to Play")),
      codeForm("Try another code"));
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
    const create = sceneNow(), key = [create.name, room.round?.starts, me()?.id, Boolean(watching.secret)].join();
    if (key !== scene.key) {
      scene.life?.abort();
      if (room.round && secretsOf(code).host) setup.carryOn(room.round);
      const life = new AbortController(), focused = stage.contains(document.activeElement) && document.activeElement;
      scene = { key, life, create, ...create(AbortSignal.any([signal, life.signal])) };
      put(stage, scene.element);
      area.classList.toggle("watched", Boolean(watching.secret));
      scrollTo(0, 0);
      if (focused?.isConnected && entry.element.contains(focused)) focused.focus();
      else if (focused) (stage.tabIndex = -1, stage.focus({ preventScroll: true }));
      retitle((title = room.round ? `Round ${room.round.number} in room ${code}` : `Room ${code}`));
    }
    lockBox.checked = room.locked;
    entry.update(room, myRow());
    tellIfRemoved();
    scene.update?.();
    tick();
  }

  /** The news of joining may come after its reply, so a missing row is checked with the server. */
  async function tellIfRemoved() {
    const { player, host } = secretsOf(code), missing = !host && !myRow() ? player?.id : undefined;
    if (missing === missingId) return;
    missingId = missing;
    put(farewell);
    const refusal = missing && await tell("GET", `${path}/game`, player.secret).catch((error) => error);
    if (refusal?.code !== "wrong-secret" || missing !== missingId) return;
    put(farewell, notice("The host removed you from this room", "You cannot join again straight away"));
  }

  function tick() {
    if (!room?.round) return;
    if (sceneNow() !== scene.create) return render();
    const { starts, card } = room.round, toStart = starts - now(), left = toStart + card.terms.seconds;
    const text = toStart > 0 ? String(Math.ceil(toStart)) : clockText(Math.ceil(Math.max(left, 0)));
    if (clock.textContent !== text) put(clock, h("span", {}, text)).classList.toggle("hurry", left <= HURRY_SECONDS);
  }

  const confirmed = (question, work) => () => confirm(question) && orComplain(work());
  // The request may arrive late, so it says what the host saw and meant.
  const endRound = (how) => asHost("DELETE", "/round", { round: room.round.number, ...how });
  const endButton = () => secretsOf(code).host &&
    action("End the round", confirmed("End the round for everyone? Those who have not arrived get no points.", endRound));
  const remove = ({ id, name }) =>
    confirm(`Remove ${name} from the room, and from its results?`) && orComplain(asHost("DELETE", `/players/${id}`));
  const fillButton = () => document.fullscreenEnabled && action("Full screen", () =>
    (document.fullscreenElement ? document.exitFullscreen() : area.requestFullscreen()));

  /** One who leaves before there are results has no row to come back to, and was not removed. */
  async function leave() {
    const { player } = secretsOf(code);
    const hasResults = room.round?.outcome || room.round?.number > 1;
    if (!hasResults) keepSecrets(code, { player: undefined });
    await tell("DELETE", `${path}/players/${player.id}`, player.secret).catch((error) => {
      keepSecrets(code, { player });
      throw error;
    });
  }

  function between() {
    const secret = secretsOf(code).host, mine = isScreen() ? undefined : me();
    const close = confirmed("Delete the room and all its results?", () => asHost("DELETE", "").then(() => visit(linkTo({ view: "play" }))));
    const { element, update } = betweenRounds(room, {
      mine,
      entry: !mine && !isScreen() && entry.element,
      leave: confirmed("Leave the room? Your points stay in the table.", leave),
      host: secret && { secret, setup, remove, controls: [lockSwitch, fillButton(), action("Close the room", close)] },
    });
    return { element, update: () => (update(room), setup.ready(room)) };
  }

  function latecomer() {
    const lede = h("p.lede", {}, `Round ${room.round.number} is under way. Join, and you can still race in it.`);
    return { element: h("div.narrow", {}, h("h1", {}, "Join the race"), lede, entry.element) };
  }

  function countdown() {
    const { number, card } = room.round;
    announce(`Round ${number} is about to start. Get from ${shownName(card.source)} to ${shownName(card.target)}.`);
    return { element: h("div.countdown", {}, raceHeading(room.round), clock, secretsOf(code).host && action("Call it off", () => orComplain(endRound({ call_off: true })))) };
  }

  function bigScreen() {
    const track = liveTrack(remove);
    const element = h("div.screen", {},
      h("div.marquee", {}, raceHeading(room.round), clock),
      track.element,
      h("div.row.centred", {}, h("span.late", {}, "Join at ", joinAddress(code)), track.pagesSwitch, lockSwitch, fillButton(), endButton()));
    return { element, update: () => track.update(room) };
  }

  function racing(signal) {
    const { number, card } = room.round, { secret } = secretsOf(code).player;
    const element = h("div"), others = rivals(me().id), table = secretsOf(code).host && standings(me().id, remove);
    const players = table && h("div.players", { id: "players", popover: true }, table.element, lockSwitch);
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
      actions: table && [h("button", { type: "button", popovertarget: "players" }, "Players"), endButton()],
      giveUp: (move) => confirm("Give up this round?") && play(move),
    }));
    const race = racer(element, signal, request, draw);
    const update = () => (others.update(room), table?.update(room));
    return { element: [element, players], update, follow: race.update, recover: race.refresh };
  }

  function waiting() {
    const { id, progress } = me(), { host } = secretsOf(code), table = standings(id, host && remove), verdict = ENDINGS[progress.status];
    announce(verdict);
    const element = h("div.narrow.stack", {},
      h("h1", {}, verdict),
      h("p.lede", {}, "The routes are shown when all are done, or in ", clock),
      table.element,
      h("div.row.centred", {}, host && lockSwitch, endButton()));
    return { element, update: () => table.update(room) };
  }

  area.classList.add("room");
  put(area, banner, farewell, stage);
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
