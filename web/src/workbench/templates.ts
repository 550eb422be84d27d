// The texts of new records.

import { isRussian } from "../shared/language";

export type Tags = Record<string, string | false>;

/** A record without moves. A tag without a value is left out. */
export function recordOf(tags: Tags): string {
  const roster = { Event: "?", Site: "?", Date: "????.??.??", Round: "?", White: "?", Black: "?", Result: "*" };
  const line = ([name, value]: [string, string | false]) => (value ? `[${name} "${value.replace(/["\\]/g, "\\$&")}"]\n` : "");
  return `${Object.entries({ ...roster, ...tags }).map(line).join("")}\n*\n\n`;
}

/** The tags that say by which rules the moves of a record are read. */
export function rulesOf(tags: [string, string][]): Tags {
  return Object.fromEntries(tags.filter(([name]) => /^(Variant|Rulings|PieceLetters)$/i.test(name)));
}

/** The tag that gives a new record the user's piece letters. */
export function ownLetters(): Tags {
  return { PieceLetters: isRussian && "ru" };
}

export const SLIDE = "S5=slide";
