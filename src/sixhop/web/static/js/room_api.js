// Talk to a room. Secrets stay in this browser's storage, and travel only in a header.

import { current } from "./address.js";
import { fetchReply, learnNodes } from "./api.js";

const SILENCE_MS = 12_000; // The server says something every five seconds.
const RETRY_MS = 1000;
const FINAL = ["unknown-room", "unknown-graph", "wrong-secret"];
const HOST_KEY = "sixhop host key";

/** What this browser holds for a room: `host`, a secret, and `player`, an id and a secret. */
export const secretsOf = (code) => JSON.parse(localStorage.getItem(`sixhop room ${code}`)) ?? {};

export const keepSecrets = (code, changes) =>
  localStorage.setItem(`sixhop room ${code}`, JSON.stringify({ ...secretsOf(code), ...changes }));

// A link hands over a secret after "#", which no browser sends. It leaves the address at once.
let handed;
function readFragment() {
  if (!/^#(key|host)=/.test(location.hash)) return;
  handed = new URLSearchParams(location.hash.slice(1));
  history.replaceState(null, "", location.pathname + location.search);
}
readFragment();
addEventListener("popstate", readFragment);

export function takeSecrets(code) {
  if (handed?.has("key")) localStorage.setItem(HOST_KEY, handed.get("key"));
  if (handed?.has("host") && code) keepSecrets(code, { host: secretsOf(code).host ?? handed.get("host") });
  handed = null;
}

function request(method, path, secret, fields, signal, read) {
  const [query, body] = method === "DELETE" ? [fields] : [{}, fields];
  const headers = { "Sixhop-Secret": encodeURIComponent(secret ?? ""), "Content-Type": "application/json" };
  return fetchReply(`rooms${path}`, { graph: null, ...query }, signal, read, { method, headers, body: body && JSON.stringify(body) });
}

export async function tell(method, path, secret, body, signal) {
  const reply = (await request(method, path, secret, body, signal, (response) => response.json())).body;
  await learnNodes(reply.position?.labels ?? {});
  return reply;
}

/** Return the code of a new room, of which this browser is the host. */
export async function openRoom() {
  const { code, secret } = await tell("POST", "", localStorage.getItem(HOST_KEY), { graph: current().graph });
  keepSecrets(code, { host: secret });
  return code;
}

const untilEvent = (target, type, signal) =>
  new Promise((go) => target.addEventListener(type, go, { once: true, signal }));

/**
 * Call `onnews({now, room})` at each change, and `ontrouble(error, isFinal)` when cut off.
 * A hidden tab lets go of its connection, since a browser has only six for each server.
 */
export async function watch(code, secret, signal, onnews, ontrouble) {
  while (!signal.aborted) {
    if (document.hidden) await untilEvent(document, "visibilitychange", signal);
    const attempt = new AbortController(), ended = AbortSignal.any([signal, attempt.signal]);
    document.addEventListener("visibilitychange", () => attempt.abort(), { signal: ended });
    addEventListener("offline", () => attempt.abort(), { signal: ended });
    let silence;
    const expectMore = () => (clearTimeout(silence), (silence = setTimeout(() => attempt.abort(), SILENCE_MS)));
    try {
      expectMore();
      await request("GET", `/${encodeURIComponent(code)}/events`, secret, undefined, ended, (response) => readEvents(response, expectMore, onnews));
    } catch (error) {
      if (signal.aborted || document.hidden) continue;
      ontrouble(error, FINAL.includes(error.code));
      if (FINAL.includes(error.code)) return;
      await new Promise((go) => setTimeout(go, RETRY_MS));
    } finally {
      clearTimeout(silence);
      attempt.abort();
    }
  }
}

/** EventSource cannot send a header. Each event is the whole room, so only the latest counts. */
async function readEvents(response, onsound, onevent) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = "", chunk; !(chunk = await reader.read()).done;) {
    const events = (rest + chunk.value).split("\n\n");
    rest = events.pop();
    onsound();
    const latest = events.findLast((event) => event.startsWith("data: "));
    if (latest) queueMicrotask(() => onevent(JSON.parse(latest.slice("data: ".length))));
  }
}
