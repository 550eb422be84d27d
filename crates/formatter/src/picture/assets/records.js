// The records as page/data.rs and page/movetext.rs write them.

/**
 * @typedef {number[]} Changes Squares and the men that come to stand on them, in turn; 0 is none.
 * @typedef {{ size: number, men: Changes, marked: number[] }} Picture
 * @typedef {{ kind: "diagnostic", severity: string, code: string, message: string,
 *   notes: string[], board: Picture | null }} Diagnostic
 * @typedef {[string, Changes] | Diagnostic | { kind: "open" } | { kind: "close" } | { kind: "result" }
 *   | { kind: "comment", text: string } | { kind: "aside", text: string }
 *   | { kind: "sign", text: string }} Token
 * @typedef {{ start: { size: number, men: Changes, played: number } | null, tokens: Token[],
 *   source: string | null }} Body
 * @typedef {{ stipulation: string, twin: string, count: [number, number] | null,
 *   blackStarts: boolean, verdict: string, found: string | null }} Problem
 * @typedef {{ title: string, details: string, status: string,
 *   result: string, tags: [string, string][], problem: Problem | null }} Summary
 * @typedef {Summary & { file: string, number: number | null, place: number, element: Element,
 *   words?: string }} Entry
 *   `place` counts through the page from 1, and `number` through the record's own file.
 *   Without a number it is no record, but a fault of the file.
 */

// A record counts only if something follows it, for the last one of a page cut short may be torn.
const summaries = [...document.querySelectorAll("script.summary")].filter(
  (summary) => summary.nextElementSibling?.nextElementSibling,
);

/** @type {Entry[]} */
export const entries = summaries.map((element, index) => {
  const [file, number, summary] = JSON.parse(element.textContent ?? "");
  return { ...summary, file, number, place: index + 1, element };
});

/**
 * @param {Entry} entry
 * @returns {Body}
 */
export function bodyOf(entry) {
  return JSON.parse(entry.element.nextElementSibling?.textContent ?? "");
}

/** Letters whose accent Unicode does not set apart. @type {Record<string, string>} */
const PLAIN = { đ: "d", ð: "d", ø: "o", ł: "l", ħ: "h", ı: "i", ß: "ss", æ: "ae", œ: "oe", þ: "th" };

/**
 * @param {string} text
 * @returns {string} the text without case and accents
 */
function fold(text) {
  const bare = text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  return bare.replace(/\P{ASCII}/gu, (letter) => PLAIN[letter] ?? letter);
}

/**
 * @param {string} query
 * @returns {Entry[]} the records that have all of its words; a verdict matches only as a whole word
 */
export function search(query) {
  const whole = ["valid", "invalid", "sound", "unsound"];
  const wanted = fold(query).split(/\s+/).filter(Boolean);
  return entries.filter((entry) =>
    wanted.every((word) => {
      const states = [entry.status, entry.problem?.verdict];
      if (whole.includes(word)) return states.includes(word);
      const values = entry.tags.map(([, value]) => value);
      entry.words ??= fold([entry.place, entry.result, ...states, ...values].join(" "));
      return entry.words.includes(word);
    }),
  );
}

/**
 * @param {Entry} entry
 * @param {{ line: number, ply: number }} [step]
 * @returns {string} the fragment that links to a record, or to a move in it
 */
export function linkTo(entry, step) {
  const line = step?.line ? `&line=${step.line}` : "";
  return `#game=${entry.place}${line}${step ? `&ply=${step.ply}` : ""}`;
}
