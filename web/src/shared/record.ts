// A record as page/data.rs and page/movetext.rs of the formatter write it.

/** Squares and the men that come to stand on them, in turn; 0 is none. */
export type Changes = number[];
export type Severity = "error" | "warning" | "note";

export interface Picture {
  size: number;
  men: Changes;
  marked: number[];
}

export interface Diagnostic {
  kind: "diagnostic";
  severity: Severity;
  code: string;
  message: string;
  notes: string[];
  board: Picture | null;
  /** The record's own text at the place, where that is shown corrected. */
  written: string | null;
  /** Whether its line could not be replayed past it. */
  stops: boolean;
}

export type Token =
  | [san: string, changes: Changes]
  | Diagnostic
  | { kind: "open" | "close" | "result" }
  | { kind: "comment" | "aside" | "outcome"; text: string }
  | { kind: "nag"; nag: number };

/** Our own words have a name to be translated by, and a move has the indices of the tree's moves that it stands for. */
export type Part =
  | { kind: "gap" | "number" | "sign" | "comment"; text: string }
  | { kind: "term"; text: string; name: string }
  | { kind: "move"; text: string; moves: number[] };

/** A line of a printed solution, or at depth 0 a heading. Its parts hold all its spaces. */
export interface Row {
  depth: number;
  parts: Part[];
}

export interface Body {
  start: { size: number; men: Changes; played: number } | null;
  tokens: Token[];
  source: string | null;
  /** A problem's moves and their comments once more, in the order of print. */
  solution?: Row[];
}

/** What a problem asks for. `starter` is given only where it is against the convention. */
export interface Terms {
  stipulation: string;
  solutions: string;
  condition: string;
  starter: "white" | "black" | null;
}

export interface Problem extends Terms {
  twin: string;
  count: [number, number] | null;
  verdict: "sound" | "unsound" | "unproved";
  /** Whether the moves are the solver's, since the record prints none. */
  isSolvers: boolean;
}

export interface Summary {
  title: string;
  details: string;
  status: "valid" | "invalid" | "not-checked";
  result: string;
  tags: [string, string][];
  problem: Problem | null;
  worst: Severity | null;
}
