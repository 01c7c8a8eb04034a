// The ways into a room: its address, its QR code, and the forms that guests fill in.

import { linkTo, visit } from "./address.js";
import { h, put, svg } from "./dom.js";
import { prose } from "./notices.js";
import { tell } from "./room_api.js";
import { shareButton } from "./share.js";

const ONLY_HERE = /^(localhost|127\..*|0\.0\.0\.0|\[::1?\])$/;

/** The one link for players, as it is typed. */
export const joinAddress = (code) => [location.host + new URL("room/", location).pathname, h("strong", {}, code)];

/** That link, to be scanned or copied. A host also gets the big screen's, which holds their secret. */
export function invitation(code, hostSecret) {
  const url = new URL(`room/${code}`, location), screen = linkTo({ view: "play", room: code, screen: 1 });
  const picture = h("div.qr"), hint = h("p.aside");
  tell("POST", `/${code}/qr`, null, { address: url.href }).then(
    ({ rows }) => put(picture, qrCode(rows)),
    (error) => hostSecret && error.code === "bad-input" && put(hint, prose(error.message)));
  return h("section.card.invitation", { "aria-label": "Invitation" },
    h("div.ways", {}, picture, h("div.address", {},
      h("p", {}, h("small", {}, "Join at"), h("span.url", { id: "invitation" }, joinAddress(code))),
      shareButton("Copy the link", url.href))),
    hint,
    hostSecret && ONLY_HERE.test(location.hostname) && h("p.aside", {},
      prose("This address works only on this computer. For friends on your network, start `sixhop serve` with `--host`")),
    hostSecret && h("details", {},
      h("summary", {}, "The big screen"),
      h("p.aside", {}, "It shows each player's distance left. Its link makes whoever has it a host, so keep it from the players."),
      h("div.row.centred", {},
        h("a.button", { href: `./${screen}`, target: "_blank" }, "Open it here"),
        shareButton("Copy its secret link", `${new URL(screen, location)}#host=${hostSecret}`))));
}

/** Black on white in either theme, as not every camera reads it the other way round. */
function qrCode(rows) {
  const squares = rows.flatMap((row, y) => [...row].map((dark, x) => (dark === "1" ? `M${x} ${y}h1v1h-1z` : "")));
  return svg("svg", { viewBox: `0 0 ${rows.length} ${rows.length}`, role: "img", "aria-label": "QR code of the link", "shape-rendering": "crispEdges" },
    svg("rect", { width: "100%", height: "100%", fill: "#fff" }), svg("path", { d: squares.join(""), fill: "#000" }));
}

/** A code may be typed with spaces, or pasted with the rest of its address. */
export function codeForm(label) {
  const box = h("input", { id: "code", required: true, autocomplete: "off", autocapitalize: "characters", spellcheck: "false" });

  function submit(event) {
    event.preventDefault();
    visit(linkTo({ view: "play", room: box.value.replace(/^.*(room=|\/(?=\w))/i, "").split("&")[0].replace(/[\W_]/g, "").toUpperCase() }));
  }
  return h("form.entry", { onsubmit: submit }, h("label", { for: "code" }, label), box, h("button", {}, "Enter"));
}

/** The page of an address that has no code. */
export function codePage(_info, area) {
  put(area, h("h1", {}, "Join a room"), h("p.lede", {}, "The code is on the host's screen."), codeForm("The room's code"));
  return { update: () => "Join a room" };
}

/** One form serves a whole visit, so that no change in the room wipes a name being typed. */
export function joinForm(join) {
  const name = h("input", { id: "name", required: true, maxlength: 24, autocomplete: "nickname", dir: "auto", enterkeyhint: "go" });
  const button = h("button.primary", {}, "Join"), trouble = h("p.to", { role: "alert" }), closed = h("p.aside", { role: "status" });
  const element = h("form.card.join", { onsubmit: submit },
    h("label", { for: "name" }, "To play, give your name"), name, button, closed, trouble);

  async function submit(event) {
    event.preventDefault();
    button.disabled = true;
    await join(name.value).then(() => put(trouble), (error) => (put(trouble, prose(error.message)), name.focus()));
    button.disabled = false;
  }

  /** `former` is the row of this browser's player, if they have left. */
  function update({ locked }, former) {
    name.defaultValue = former?.name ?? "";
    const note = former ? "Under the same name you keep your points." : locked ? "This room is closed to newcomers." : "";
    if (closed.textContent !== note) put(closed, note || null);
  }
  return { element, update };
}
