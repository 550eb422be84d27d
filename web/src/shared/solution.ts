// Writes a problem's play in the order of print, which the formatter's solution/layout.rs decides.

import { writeComment } from "./comment";
import { make } from "./dom";
import { say } from "./language";
import type { Part, Row } from "./record";
import terms from "./terms.ru.json";
import type { Step, Tree } from "./tree";

const RUSSIAN: Record<string, string> = terms;

/** Adds each move's element to `links`. A reply that like defences share stands for several steps. */
export function writeSolution(rows: Row[], tree: Tree, links: Map<Step, HTMLElement>, linkTo: (step: Step) => string): HTMLElement[] {
  const write = (part: Part, at: number, parts: Part[]) => {
    if (part.kind === "term") return say(part.text, RUSSIAN[part.name] ?? part.text);
    if (part.kind === "comment") return make("span", "", ...writeComment(part.text));
    // A move's number and its sign are written with it.
    if (part.kind !== "move") return part.kind === "gap" ? part.text : "";
    const [before, after] = [parts[at - 1], parts[at + 1]];
    const number = before?.kind === "number" ? [make("span", "number", `${before.text.replace("...", "…")}\u00a0`)] : [];
    const link = make("a", "move", ...number, part.text, after?.kind === "sign" ? after.text : "");
    const steps = part.moves.flatMap((index) => tree.moves[index] ?? []);
    for (const step of steps) links.set(step, link);
    return Object.assign(link, { href: linkTo(steps[0] ?? tree.root), tabIndex: -1 });
  };
  return rows.map(({ depth, parts }) => {
    const row = make("div", depth ? "play" : "play section", ...parts.map(write));
    row.style.setProperty("--depth", String(depth));
    return row;
  });
}
