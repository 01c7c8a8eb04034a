// Ask the server. Every failure is thrown as a problem, which `failure` can show.

import { current, queryOf } from "./address.js";
import { learnLabels, learnNamesakes } from "./labels.js";

const NAMES_AT_ONCE = 2000; // Well within the limits of the API.

/** An error in the form of the API's own. */
export const problem = (code, message, more = {}) =>
  Object.assign(new Error(message), { code, suggestions: [], ...more });

/** Return the body of a reply, as `read(response)` gives it, and the response. `options` are those of `fetch`. */
export async function fetchReply(route, parameters, signal, read, options = {}) {
  const query = queryOf({ graph: current().graph, ...parameters });
  let response, body;
  try {
    response = await fetch(`api/${route}?${query}`, { ...options, signal });
    body = await (response.ok ? read(response) : response.json().catch(() => null));
  } catch {
    signal?.throwIfAborted();
    throw problem("unreachable", "The server does not answer. The network may be down, or `sixhop serve` may have stopped");
  }
  if (response.ok) return { body, response };
  if (body?.code) throw problem(body.code, body.message, body);
  throw problem("server-failure", `The server, or a proxy before it, answered with status ${response.status}`);
}

/** Return a JSON reply, with the `milliseconds` that the server took. */
export async function ask(route, parameters = {}, signal = null) {
  const { body, response } = await fetchReply(route, parameters, signal, (reply) => reply.json());
  const timing = /dur=([\d.]+)/.exec(response.headers.get("server-timing"));
  await learnNodes(body.labels ?? {});
  signal?.throwIfAborted();
  return { ...body, milliseconds: timing && Number(timing[1]) };
}

/** Learn what some nodes are called, and tell whether that found namesakes. If asking fails, the labels will do. */
export function learnNodes(labels) {
  learnLabels(labels);
  return learnNamesakes(Object.keys(labels), namesakesAmong).catch(() => false);
}

async function namesakesAmong(names) {
  const { graph } = current(), found = [];
  for (let start = 0; start < names.length; start += NAMES_AT_ONCE) {
    const body = JSON.stringify({ graph, names: names.slice(start, start + NAMES_AT_ONCE) });
    const options = { method: "POST", headers: { "Content-Type": "application/json" }, body };
    found.push(...(await fetchReply("namesakes", { graph: null }, null, (reply) => reply.json(), options)).body.namesakes);
  }
  return found;
}
