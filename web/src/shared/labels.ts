// What a record is called, and what is known about it.

import { make } from "./dom";
import { count, say } from "./language";
import type { Problem, Summary, Terms } from "./record";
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

function turnOf(isBlacks: boolean): string {
  return isBlacks ? say("Black to move", "ход чёрных") : say("White to move", "ход белых");
}

/** A stipulation with the rest of its terms, in the reader's language. */
export function stipulationOf({ stipulation, solutions, condition, starter }: Terms): string {
  const counted = /^\d+$/.test(solutions) ? count(Number(solutions), ["solution", "solutions"], ["решение", "решения", "решений"]) : say(`${solutions} solutions`, `решений: ${solutions}`);
  return [stipulation, solutions && solutions !== "1" && counted, condition, starter && turnOf(starter === "black")].filter(Boolean).join(", ");
}

/** The line that stands under a problem's diagram. */
export function termsOf(summary: Summary, problem: Problem): HTMLElement {
  const facts = make("span", "facts", ...badgesOf(summary), problem.count ? `(${problem.count.join("+")})` : "");
  return make("p", "terms", facts, make("b", "", stipulationOf(problem)), " ", make("bdi", "", problem.twin));
}

/** A record's name, its details, and its terms or its badges. */
export function headingOf(summary: Summary, name: string): HTMLElement[] {
  const details = make("p", "quiet", ...(summary.problem ? [] : badgesOf(summary)), make("bdi", "", summary.details));
  return [make("h2", "", name), details, ...(summary.problem ? [termsOf(summary, summary.problem)] : [])];
}

/** The last move, and then `state`, a mate or whose turn it is. */
export function momentOf(tree: Tree, step: Step, state?: string): string {
  const last = step.parent ? `${say("After", "После")} ${step.number} ${step.san}` : say("First position", "Начальная позиция");
  return `${last} · ${state ?? (step.san.endsWith("#") ? say("checkmate", "мат") : turnOf(isBlacksTurn(tree, step)))}`;
}
