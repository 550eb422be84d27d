// The records that the page carries.

import { nameOf, STATES, statesOf } from "../shared/labels";
import { say } from "../shared/language";
import type { Body, Summary } from "../shared/record";
import type { Step } from "../shared/tree";

export interface Entry extends Summary {
  file: string;
  /** Its number in its own file. Without one it is no record, but a fault of the file. */
  number: number | null;
  /** Its number in the page, from 1. */
  place: number;
  element: Element;
  words?: string;
}

// A record counts only if something follows it, for the last one of a page cut short may be torn.
const summaries = [...document.querySelectorAll("script.summary")].filter(
  (summary) => summary.nextElementSibling?.nextElementSibling,
);

export const entries: Entry[] = summaries.map((element, index) => {
  const [file, number, summary] = JSON.parse(element.textContent);
  return { ...summary, file, number, place: index + 1, element };
});

export function bodyOf(entry: Entry): Body {
  return JSON.parse(entry.element.nextElementSibling?.textContent ?? "");
}

export function titleOf(entry: Entry): string {
  return entry.number === null ? `${say("A fault in", "Ошибка в файле")} ${entry.file}` : nameOf(entry, entry.place);
}

/** Letters whose accent Unicode does not set apart. */
const PLAIN: Record<string, string> = { đ: "d", ð: "d", ø: "o", ł: "l", ħ: "h", ı: "i", ß: "ss", æ: "ae", œ: "oe", þ: "th" };

/** The text without case and accents. */
function fold(text: string): string {
  const bare = text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  return bare.replace(/\P{ASCII}/gu, (letter) => PLAIN[letter] ?? letter);
}

/** The words that ask what is known of a record, and match no tag. */
const QUESTIONS: [RegExp, (entry: Entry) => boolean][] = [
  [/^(errors?|ошибк[аи])$/, ({ worst }) => worst === "error"],
  [/^(warnings?|замечани[ея])$/, (entry) => entry.worst === "warning" || (entry.worst === "error" && hasWarning(entry))],
  [/^valid$/, ({ status }) => status === "valid"],
  [/^invalid$/, ({ status }) => status === "invalid"],
  [/^(sound|корректна)$/, ({ problem }) => problem?.verdict === "sound"],
  [/^(unsound|некорректна)$/, ({ problem }) => problem?.verdict === "unsound"],
];

function hasWarning(entry: Entry): boolean {
  return bodyOf(entry).tokens.some((token) => "severity" in token && token.severity === "warning");
}

/** The records that have all the words of a query. */
export function search(query: string): Entry[] {
  const tests = fold(query).split(/\s+/).filter(Boolean).map((word) => {
    const hasWord = (entry: Entry) => {
      const states = statesOf(entry).flatMap((state) => [state, ...STATES[state]]);
      entry.words ??= fold([entry.place, entry.result, ...states, ...entry.tags.map(([, value]) => value)].join(" "));
      return entry.words.includes(word);
    };
    return QUESTIONS.find(([pattern]) => pattern.test(word))?.[1] ?? hasWord;
  });
  return entries.filter((entry) => tests.every((test) => test(entry)));
}

/** The fragment that links to a record, or to a move in it. */
export function linkTo(entry: Entry, step?: Step): string {
  const line = step?.line ? `&line=${step.line}` : "";
  return `#game=${entry.place}${line}${step ? `&ply=${step.ply}` : ""}`;
}
