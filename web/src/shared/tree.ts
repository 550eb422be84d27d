// A record's lines as a tree of steps, and the picture at each step.

import type { Body, Changes, Diagnostic, Picture } from "./record";

/** The start, or the position after a move. */
export interface Step {
  parent: Step | null;
  /** The moves that follow, in reading order. */
  children: Step[];
  /** The move that follows in the same line. */
  next: Step | null;
  /** 0 for the main line, else the variation's number in reading order. */
  line: number;
  ply: number;
  /** `12.` or `12…` */
  number: string;
  isWhites: boolean;
  san: string;
  changes: Changes;
  nags: number[];
  /** Those that follow it directly. */
  comments: string[];
}

/** Its moves and its diagnostics are in reading order. */
export interface Tree {
  body: Body;
  root: Step;
  moves: Step[];
  diagnostics: { diagnostic: Diagnostic; step: Step }[];
}

export function grow(body: Body): Tree {
  const blank = () => ({ children: [], next: null, nags: [], comments: [] });
  const changes = body.start?.men ?? [];
  const root: Step = { ...blank(), parent: null, line: 0, ply: 0, number: "", isWhites: false, san: "", changes };
  const tree: Tree = { body, root, moves: [], diagnostics: [] };
  const enclosing: { last: Step; line: number }[] = [];
  let at = { last: root, line: 0 };
  let lines = 0;
  let annotated: Step | null = root;
  for (const token of body.tokens) {
    if (Array.isArray(token)) {
      const { last: parent, line } = at;
      const played = (body.start?.played ?? 0) + parent.ply;
      const isWhites = played % 2 === 0;
      const number = `${Math.floor(played / 2) + 1}${isWhites ? "." : "…"}`;
      const [san, changes] = token;
      const step: Step = { ...blank(), parent, line, ply: parent.ply + 1, number, isWhites, san, changes };
      parent.children.push(step);
      if (parent.line === line) parent.next = step;
      tree.moves.push(step);
      [at, annotated] = [{ last: step, line }, step];
    } else if (token.kind === "open") {
      enclosing.push(at);
      [at, annotated] = [{ last: at.last.parent ?? root, line: ++lines }, null];
    } else if (token.kind === "close") {
      at = enclosing.pop() ?? at;
      annotated = null;
    } else if (token.kind === "result") annotated = null;
    else if (token.kind === "nag") annotated?.nags.push(token.nag);
    else if (token.kind === "comment") annotated?.comments.push(token.text.trim());
    else if (token.kind === "diagnostic") tree.diagnostics.push({ diagnostic: token, step: at.last });
  }
  return tree;
}

export function endOfLine(step: Step): Step {
  while (step.next) step = step.next;
  return step;
}

/** The steps from the start to this one. */
export function lineTo(step: Step): Step[] {
  const line = [];
  for (let at: Step | null = step; at; at = at.parent) line.push(at);
  return line.reverse();
}

const sibling = (step: Step, offset: number) => step.parent?.children[step.parent.children.indexOf(step) + offset];

/** Where each key leads from a step. */
export const WAYS: Record<string, (step: Step) => Step | null | undefined> = {
  arrowleft: (step) => step.parent,
  arrowright: (step) => step.next,
  arrowup: (step) => sibling(step, -1),
  arrowdown: (step) => sibling(step, 1),
  home: (step) => lineTo(step)[0],
  end: endOfLine,
};

/** The position at a step, with the last move's squares marked. */
export function pictureAt(tree: Tree, step: Step): Picture | null {
  if (!tree.body.start) return null;
  const marked = step.parent ? step.changes.filter((_, index) => index % 2 === 0) : [];
  return { size: tree.body.start.size, men: lineTo(step).flatMap(({ changes }) => changes), marked };
}

export function isBlacksTurn(tree: Tree, step: Step): boolean {
  return ((tree.body.start?.played ?? 0) + step.ply) % 2 === 1;
}
