// What a record is called, and what is known about it.

import { make } from "./dom";
import { count, isRussian, say } from "./language";
import type { Problem, Summary } from "./record";
import { isBlacksTurn, type Step, type Tree } from "./tree";

export const STATES = {
  valid: ["valid", "без ошибок"],
  invalid: ["invalid", "ошибка"],
  "not-checked": ["not checked", "не проверена"],
  sound: ["sound", "корректна"],
  unsound: ["unsound", "некорректна"],
  unproved: ["unproved", "не доказана"],
  warning: ["warnings", "замечания"],
} as const;

export function nameOf({ title, problem }: Summary, place: number): string {
  return title || `${problem ? say("Problem", "Задача") : say("Game", "Партия")} ${place}`;
}

/** A problem's verdict, the status of a record that is not valid, and whether it has warnings. */
export function statesOf({ problem, status, worst }: Summary): (keyof typeof STATES)[] {
  const states = [problem?.verdict ?? "valid", status, worst === "warning" && status === "valid" ? worst : "valid"] as const;
  return states.filter((state) => state !== "valid");
}

export function stateName(state: keyof typeof STATES): string {
  return say(STATES[state][0], STATES[state][1]);
}

export function badgesOf(summary: Summary): HTMLElement[] {
  return statesOf(summary).map((state) => make("span", `badge ${state}`, stateName(state)));
}

/** A stipulation with the engine's words around it in the reader's language. */
export function stipulationOf(english: string): string {
  if (!isRussian) return english;
  const solutions = (_: string, number: string) => (/^\d+$/.test(number) ? count(Number(number), ["", ""], ["решение", "решения", "решений"]) : `решений: ${number}`);
  return english.replace(/(\S+) solutions/, solutions).replace("White to move", "ход белых").replace("Black to move", "ход чёрных");
}

/** The line that stands under a problem's diagram. */
export function termsOf(summary: Summary, problem: Problem): HTMLElement {
  const facts = make("span", "facts", ...badgesOf(summary), problem.count ? `(${problem.count.join("+")})` : "");
  // Black starts a helpmate anyway, and a stipulation may say so itself.
  const isOdd = problem.blackStarts && !/^(ser-)?h[#=]\d+\*?(,|$)|Black to move$/i.test(problem.stipulation);
  const starter = make("span", "quiet", isOdd ? say("Black starts", "Начинают чёрные") : "");
  return make("p", "terms", facts, make("b", "", stipulationOf(problem.stipulation)), " ", make("bdi", "", problem.twin), " ", starter);
}

/** A record's name, its details, and its terms or its badges. */
export function headingOf(summary: Summary, name: string): HTMLElement[] {
  const details = make("p", "quiet", ...(summary.problem ? [] : badgesOf(summary)), make("bdi", "", summary.details));
  return [make("h2", "", name), details, ...(summary.problem ? [termsOf(summary, summary.problem)] : [])];
}

/** The last move, and then `state`, a mate or whose turn it is. */
export function momentOf(tree: Tree, step: Step, state?: string): string {
  const last = step.parent ? `${say("After", "После")} ${step.number} ${step.san}` : say("First position", "Начальная позиция");
  const turn = isBlacksTurn(tree, step) ? say("Black to move", "ход чёрных") : say("White to move", "ход белых");
  return `${last} · ${state ?? (step.san.endsWith("#") ? say("checkmate", "мат") : turn)}`;
}
