// The texts of new records.

export type Tags = Record<string, string | false>;

/** A record without moves. A tag without a value is left out. */
export function recordOf(tags: Tags): string {
  const roster = { Event: "?", Site: "?", Date: "????.??.??", Round: "?", White: "?", Black: "?", Result: "*" };
  const line = ([name, value]: [string, string | false]) => (value ? `[${name} "${value.replace(/["\\]/g, "\\$&")}"]\n` : "");
  return `${Object.entries({ ...roster, ...tags }).map(line).join("")}\n*\n\n`;
}

/** The tags that say by which rules the moves of a record are read. */
export function rulesOf(tags: [string, string][]): Tags {
  return Object.fromEntries(tags.filter(([name]) => /^(Variant|Rulings)$/i.test(name)));
}

export const SLIDE = "S5=slide";
