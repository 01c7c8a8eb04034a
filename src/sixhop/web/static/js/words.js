// Numbers and names as people read them.

export const number = (value, digits = 0) =>
  value.toLocaleString("en", { maximumFractionDigits: digits });

/** A share that is not everything is never rounded to 100%. */
export function percent(share) {
  const digits = share < 1 ? Math.max(3, Math.ceil(-Math.log10(1 - share))) : 3;
  return share.toLocaleString("en", { style: "percent", maximumSignificantDigits: digits });
}

/** Whole numbers stay whole, and the others keep four digits or two decimals. */
export const costText = (cost) => (cost >= 100 ? number(cost, 2) : cost.toLocaleString("en", { maximumSignificantDigits: 4 }));

/** A value of a link's row, as a rule would have it. It may be a year, so it has no commas. */
export const valueText = (value) => (typeof value === "string" ? value.replace(/^(\d{4}-\d\d-\d\d)T([\d:.]+)Z$/, "$1 $2") : String(value));

export const span = (low, high) => (low === high ? number(low) : `${number(low)}–${number(high)}`);

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const plural = (count, noun) => (count === 1 ? noun : `${noun}s`);

export const counted = (count, noun, digits = 0) => `${number(count, digits)} ${plural(count, noun)}`;

/** Counts past 2^53 arrive rounded, so they are not shown in full. */
export const tally = (count) => (Number.isSafeInteger(count) ? number(count) : count.toExponential(2));

/** Return a figure and its unit. */
export function duration(milliseconds) {
  if (milliseconds >= 1000) return [number(milliseconds / 1000, 1), "seconds"];
  return [number(milliseconds, milliseconds < 10 ? 1 : 0), "ms"];
}

export const sentence = (text) => (/[.?!]$/.test(text) ? text : `${text}.`);

/** Without case, accents, or the vowel points of Hebrew and Arabic. Indic vowel signs stay. */
export const folded = (text) => text.normalize("NFKD").replace(/(?=\p{M})[\u0300-\u06ff]/gu, "").toLowerCase();

export const urlAt = (base, title) =>
  base && base + encodeURIComponent(title.replaceAll(" ", "_")).replaceAll("%2F", "/");

export const articleUrl = (info, title) => urlAt(info.origin.site?.article_url, title);

export const isWebAddress = (url) => /^https?:\/\//.test(url);

export const nounOf = (info) => (info.origin.site ? "article" : "node");

export const nameHint = (info) => (info.origin.site ? "An article" : "A name");

export const hasArrived = (status) => ["perfect", "finished"].includes(status);

/** Whether each question costs requests to a wiki. */
export const isLive = (info) => info.nodes === undefined;
