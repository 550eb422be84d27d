// Writes a problem's play in the order of print, which the formatter's solution/layout.rs decides.

import { writeComment } from "./comment";
import { make } from "./dom";
import { say } from "./language";
import type { Part, Row } from "./record";
import type { Step, Tree } from "./tree";

const RUSSIAN: Record<string, string> = {
  "Set play": "Иллюзорная игра",
  Try: "Ложный след",
  Tries: "Ложные следы",
  Solution: "Решение",
  Solutions: "Решения",
  "threat:": "угроза:",
  zugzwang: "цугцванг",
  but: "но",
  "(dual)": "(дуаль)",
  "White moves first": "Начинают белые",
  "Black moves first": "Начинают чёрные",
};

const isNumber = (part?: Part): part is string => typeof part === "string" && /^\d+\.+$/.test(part);
const isSign = (part?: Part): part is string => typeof part === "string" && /^[!?]+$/.test(part);

/** Adds each move's element to `links`. A reply that like defences share stands for several steps. */
export function writeSolution(rows: Row[], tree: Tree, links: Map<Step, HTMLElement>, linkTo: (step: Step) => string): HTMLElement[] {
  const write = (part: Part, at: number, parts: Part[]) => {
    // A move's number and its sign are written with it.
    if (typeof part === "string") {
      return /^(\d+\.+|[!?]+)$/.test(part) ? "" : part.replace(part.trim(), (words) => say(words, RUSSIAN[words] ?? words));
    }
    if ("comment" in part) return make("span", "", ...writeComment(part.comment === "zugzwang" ? say("zugzwang", "цугцванг") : part.comment));
    const [before, after] = [parts[at - 1], parts[at + 1]];
    const number = isNumber(before) ? [make("span", "number", `${before.replace("...", "…")}\u00a0`)] : [];
    const link = make("a", "move", ...number, part.san, isSign(after) ? after : "");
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
