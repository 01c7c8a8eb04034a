// Keep a picture as a file.

import { announce, h } from "./dom.js";

const PNG_SCALE = 2, MOST_PIXELS = 16e6, LONGEST_SIDE = 16e3; // Browsers refuse a larger canvas.
const LONGEST_NAME = 60, KEPT_FOR_MS = 60_000;

/** Buttons that save the SVG `source` as the server drew it, with its notes. */
export function downloads(source, title) {
  const picture = new Blob([source], { type: "image/svg+xml" });
  const name = [...title.replace(/[^\p{L}\p{M}\p{N}]+/gu, "-")].slice(0, LONGEST_NAME).join("");
  const button = (format, make) => h("button", {
    type: "button", "aria-label": `Download ${format}`,
    onclick: () => make().then((file) => save(file, `${name}.${format.toLowerCase()}`)).catch(() => announce(`This browser could not make the ${format}.`)),
  }, format);
  return h("div.row.downloads", {}, h("small", {}, "Download"), button("SVG", async () => picture), button("PNG", () => asPng(picture)));
}

function addressOf(blob) {
  const address = URL.createObjectURL(blob);
  setTimeout(() => URL.revokeObjectURL(address), KEPT_FOR_MS);
  return address;
}

const save = (file, name) => h("a", { href: addressOf(file), download: name }).click();

async function asPng(picture) {
  const image = h("img", { src: addressOf(picture) });
  await image.decode();
  const { width, height } = image;
  const scale = Math.min(PNG_SCALE, Math.sqrt(MOST_PIXELS / (width * height)), LONGEST_SIDE / Math.max(width, height));
  const canvas = h("canvas", { width: Math.floor(width * scale), height: Math.floor(height * scale) });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob(resolve));
}
