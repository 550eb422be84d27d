// A comment's words, and the commands among them, such as `[%clk 0:04:33]` and `[%cal Ge2e4]`.

import { make } from "./dom";

const COMMAND = /\[%\w+\s[^[\]]*\]/g;
const DRAWING = /^\[%c[as]l\s/;
/** More would only hide the board. */
const MOST_SHAPES = 200;

/** An arrow, or a coloured square if its two ends are the same. `color` is G, R, Y or B. */
export interface Shape {
  color: string;
  from: string;
  to: string;
}

export function commandsOf(comment: string): string[] {
  return comment.match(COMMAND) ?? [];
}

/** Its paragraphs, each on one line. */
export function wordsOf(comment: string): string[] {
  return comment.replace(COMMAND, "").trim().split(/\r?\n\s*\n/).map((words) => words.replace(/\s*\n\s*/g, " "));
}

export function shapesOf(comment: string): Shape[] {
  const listed = commandsOf(comment).filter((command) => DRAWING.test(command)).flatMap((command) => command.slice(5, -1).split(","));
  return listed.slice(0, MOST_SHAPES).flatMap((word) => {
    const [, color, from, to] = /^([GRYB])([a-z]\d+)([a-z]\d+)?$/.exec(word.trim()) ?? [];
    return color && from ? [{ color, from, to: to ?? from }] : [];
  });
}

/** The comment with this shape, or without it if it had it. */
export function toggleShape(comment: string, shape: Shape): string {
  const had = shapesOf(comment);
  const isThere = ({ from, to }: Shape) => from === shape.from && to === shape.to;
  const shapes = [...had.filter((own) => !isThere(own)), ...(had.find(isThere)?.color === shape.color ? [] : [shape])];
  const squares = shapes.filter(({ from, to }) => from === to).map(({ color, from }) => color + from);
  const arrows = shapes.filter(({ from, to }) => from !== to).map(({ color, from, to }) => color + from + to);
  const rest = comment.replace(COMMAND, (command) => (DRAWING.test(command) ? "" : command)).trim();
  return [squares.length && `[%csl ${squares}]`, arrows.length && `[%cal ${arrows}]`, rest].filter(Boolean).join(" ");
}

/** Shapes are left to the board, and a clock or an evaluation is its bare value. */
export function writeComment(comment: string): (HTMLElement | string)[] {
  const write = (command: string) => {
    const value = command.replace(/^\[%(?:clk\s+(?:0:)?|eval\s+)([^]*)\]$/, "$1");
    return [" ", Object.assign(make("bdi", "commands", value), { title: command })];
  };
  const words = wordsOf(comment).join("\n");
  return [...commandsOf(comment).filter((command) => !DRAWING.test(command)).flatMap(write), ...(words ? [" ", make("bdi", "comment", words)] : [])];
}
