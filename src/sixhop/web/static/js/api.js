// Ask the server.

import { current, queryOf } from "./address.js";

const UNREACHABLE = {
  code: "unreachable",
  message: "The server does not answer. Is `sixhop serve` still running?",
  suggestions: [],
};

/** Return the reply, with the `milliseconds` that the server took. Throws the server's problem. */
export async function ask(route, parameters = {}, signal = null) {
  const query = queryOf({ graph: current().graph, ...parameters });
  let response, reply;
  try {
    response = await fetch(`api/${route}?${query}`, { signal });
    reply = await response.json();
  } catch {
    signal?.throwIfAborted();
    throw Object.assign(new Error(), UNREACHABLE);
  }
  if (!response.ok) throw Object.assign(new Error(), reply);
  const timing = /dur=([\d.]+)/.exec(response.headers.get("server-timing"));
  return { ...reply, milliseconds: timing && Number(timing[1]) };
}
