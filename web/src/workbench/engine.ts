// The engine of crates/wasm, whose calls are described there. All that knows the rules is in it.

import type { Body, Severity, Summary } from "../shared/record";

export type Range = [from: number, to: number];

export interface Found {
  range: Range;
  line: number;
  column: number;
  severity: Severity;
  code: string;
  message: string;
  notes: string[];
  suggestions: string[];
  fix: { safe: boolean; edits: [Range, string][] } | null;
}

/** A record in the text. It has a body here once it is a proved problem. */
export interface Listed {
  range: Range;
  number: number | null;
  summary: Summary;
  diagnostics: Found[];
  body: Body | null;
}

/** `places` has the range of each move, and is null for another format than PGN. */
export interface Opened {
  body: Body;
  places: Range[] | null;
  rewritable: boolean;
  text: string;
}

/** Men are named by their English letters, but `san` has the record's own. */
export interface Legal {
  san: string;
  uci: string;
  from: string;
  to: string;
  role: string;
  promotion: string | null;
  boarding: string | null;
  castling: string | null;
  captures: boolean;
  leaves: boolean;
}

export interface Position {
  fen: string;
  state: "mate" | "stalemate" | "check" | null;
  moves: Legal[];
}

export interface Place {
  record: number;
  path: number[];
}

export type Change = { play: string } | { comment: string } | { nags: number[] } | { tag: [string, string | null] } | "promote" | "remove";

export interface SetupChanges {
  from: { fen: string } | { empty: { das: boolean } } | { start: { das: boolean } };
  put?: [square: string, man: string | null][];
  black?: boolean;
  castling?: string;
}

export interface Setup {
  fen: string;
  das: boolean;
  men: [square: string, man: string][];
  black: boolean;
  castling: string;
  possible: string;
  fault: Refusal | null;
}

/** What each call is given, and what it answers. */
export interface Calls {
  drawings: [object, string];
  decode: [{ most: number }, { texts: { name: string | null; text: string }[]; diagnostics: Found[] }];
  check: [{ name: string }, Listed[]];
  /** Only the records that were checked again have a summary. They start at the index `first`. */
  edit: [{ range: Range }, [records: (Omit<Listed, "summary"> & { summary: Summary | null })[], first: number]];
  prove: [{ most: number }, [records: Listed[], isDone: boolean]];
  fix: [object, string];
  body: [{ record: number }, Opened];
  position: [Place, Position | null];
  between: [{ place: Place; from: string; to: string }, Legal[]];
  read: [{ place: Place }, Legal];
  change: [{ place: Place; change: Change }, { text: string; path: number[] }];
  setup: [SetupChanges, Setup];
  blackStarts: [object, boolean];
  /** `meant` is the number of solutions that the author meant, where the solved record has to say so. */
  solve: [object, { proved: Listed; solved: { body: Body; text: string; meant: string | null } | null }];
  diagram: [{ fen: string; marked: string[]; comment: string; caption: [string, string, string]; flip: boolean }, string];
  write: [{ format: string; notation: string; letters: string }, { text: string; refused: [number | null, string][] }];
  page: [{ title: string; flip: boolean; errorsOnly: boolean; problemsOnly: boolean }, string];
}

/** A fault as the engine writes it. */
type Refusal = Pick<Fault, "message" | "reason" | "subject" | "notes">;

/** `reason` is a key of reasons.ru.json, the code of a diagnostic, or empty. `subject` is what it is about. */
export class Fault extends Error {
  constructor(message: string, readonly reason = "", readonly subject = "", readonly notes: string[] = []) {
    super(message);
  }

  static of({ message, reason, subject, notes }: Refusal): Fault {
    return new Fault(message, reason, subject, notes);
  }
}

interface Exports {
  memory: WebAssembly.Memory;
  buffer(length: number): number;
  run(): number;
}

export class Engine {
  /** How often it has had to start again, with no text. */
  restarts = 0;

  private constructor(private exports: Exports, private restart: () => Exports) {}

  static async start(module: WebAssembly.Module, progress: (nodes: number) => void = () => {}): Promise<Engine> {
    const imports = { host: { progress } };
    const exportsOf = (instance: WebAssembly.Instance) => instance.exports as unknown as Exports;
    const instance = await WebAssembly.instantiate(module, imports);
    return new Engine(exportsOf(instance), () => exportsOf(new WebAssembly.Instance(module, imports)));
  }

  call<Name extends keyof Calls>(name: Name, given: Calls[Name][0], data: string | Uint8Array = ""): Calls[Name][1] {
    const encoder = new TextEncoder();
    const head = encoder.encode(`${JSON.stringify({ call: name, ...given })}\n`);
    const tail = typeof data === "string" ? encoder.encode(data) : data;
    let answer;
    try {
      const request = this.#buffer(head.length + tail.length);
      request.set(head);
      request.set(tail, head.length);
      answer = JSON.parse(new TextDecoder().decode(this.#buffer(this.exports.run())));
    } catch (trap) {
      // It has run out of memory or of stack, and what it holds can no longer be trusted.
      this.exports = this.restart();
      this.restarts++;
      throw trap;
    }
    if (answer.fault) throw Fault.of(answer.fault);
    return answer.ok;
  }

  #buffer(length: number): Uint8Array {
    const address = this.exports.buffer(length) >>> 0;
    return new Uint8Array(this.exports.memory.buffer, address, length);
  }
}
