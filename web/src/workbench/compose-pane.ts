// Setting up a problem, solving it, and adding it to a collection.

import { squaresOf } from "../shared/board";
import { writeDiagnostic } from "../shared/diagnostic";
import { byId, make, onClicks } from "../shared/dom";
import { momentOf, stipulationOf, termsOf } from "../shared/labels";
import { say, type Words } from "../shared/language";
import { men } from "../shared/men";
import type { Picture } from "../shared/record";
import { grow, lineTo, pictureAt, type Step, type Tree } from "../shared/tree";
import { Background } from "./background";
import type { Bench } from "./bench";
import { choose, tell } from "./dialogs";
import { Fault, type Listed, type Setup, type SetupChanges } from "./engine";
import { messageOf } from "./faults";
import { Moves } from "./moves";
import { Palette } from "./palette";
import { keep, recall } from "./shelf";
import type { Exhibit, Subject } from "./subject";
import type { Hands, Table } from "./table";
import { ownLetters, recordOf, SLIDE } from "./templates";
import { transformed, TRANSFORMS } from "./transforms";

const DRAFT = "das.draft";
/** Each is named as its tag is, in lower case. */
const FIELDS = ["stipulation", "solutions", "author", "source", "maxnodes", "rulings"] as const;
const RIGHTS: Record<string, Words> = {
  K: ["O-O", "O-O"],
  Q: ["O-O-O", "O-O-O"],
  F: ["the King has not moved", "Король не ходил"],
  A: ["the Ship on a has not moved", "Корабль на a не ходил"],
  J: ["the Rook on j has not moved", "Ладья на j не ходила"],
  L: ["the pair was formed on a", "посадка была на a"],
  R: ["the pair was formed on j", "посадка была на j"],
};

/** The FEN and the fields. */
type Draft = Partial<Record<string, string>>;

const field = (id: string) => byId<HTMLInputElement>(id);

/** The solver's keys, which it marks with `!`, or else its lines of help play. */
function solutionsIn({ root, moves }: Tree): number {
  const keys = root.children.filter(({ nags }) => nags.includes(1));
  return keys.length || moves.filter((step) => !step.children.length && lineTo(step)[1]?.changes.length).length;
}

export class ComposePane {
  #setup: Setup;
  /** The drafts to undo to, and to redo to. */
  #history: [past: Draft[], future: Draft[]] = [[], []];
  /** Whether Black starts the stipulation by convention. */
  #blackStarts = false;
  #answer: { proved: Listed; text: string | undefined; moves: { tree: Tree; step: Step } | undefined } | undefined;
  readonly #solver: Background;
  readonly #moves = new Moves(byId("solution"), (step) => this.#go(step));
  readonly #palette: Palette;

  readonly #hands: Hands = {
    touch: (square, man) => {
      const { tool } = this.#palette;
      if (tool !== "move") this.#change({ put: [[square, tool === "erase" || tool === man?.fen ? null : tool]] });
      return tool !== "move";
    },
    lift: () => [],
    prefers: () => false,
    move: (from, to) => {
      const man = this.#setup.men.find(([square]) => square === from)?.[1] ?? null;
      this.#change({ put: to ? [[from, null], [to, man]] : [[from, null]] });
    },
    mark: (_, square) => this.#change({ put: [[square, null]] }),
    type: (square, letter) => {
      const isMan = Palette.offered(this.#setup.das).some(({ fen }) => fen === letter);
      if (isMan) this.#change({ put: [[square, letter]] });
      return isMan;
    },
  };

  constructor(private bench: Bench, table: Table, private redraw: () => void) {
    this.#solver = new Background(bench.module, byId("solving"), ["Solving…", "Решение…"]);
    this.#palette = new Palette(() => this.rewind(), ({ fen }, event) => {
      const square = table.squareAt(event);
      if (square) this.#change({ put: [[square, fen]] });
    });
    this.#setup = bench.engine.call("setup", { from: { empty: { das: true } } });
    this.#restore(recall<Draft>(DRAFT));
    for (const id of FIELDS) field(id).addEventListener("input", () => (id === "stipulation" ? this.#stipulate() : this.#changed()));
    field("game").addEventListener("change", () => this.#change({ from: { empty: { das: field("game").value === "das" } } }));
    field("turn").addEventListener("change", () => this.#change({ black: field("turn").value === "black" }));
    field("fen").addEventListener("change", () => this.#change({ from: { fen: field("fen").value } }));
    onClicks({
      ...Object.fromEntries(Object.entries(TRANSFORMS).map(([id, transform]) => [id, () => this.#change({ put: transformed(this.#setup, transform) })])),
      clear: () => this.#change({ from: { empty: { das: this.#setup.das } } }),
      initial: () => this.#change({ from: { start: { das: this.#setup.das } } }),
      take: () => this.#take(),
      solve: () => this.#solve(this.#problem()),
      collect: () => this.#collect(),
    });
  }

  get fen(): string {
    return this.#setup.fen;
  }

  get isEmpty(): boolean {
    return this.#setup.men.length === 0;
  }

  /** The position as a game that starts from it. */
  get game(): string {
    return recordOf(this.#rules());
  }

  get subject(): Subject {
    const moves = this.#answer?.moves;
    const isPlaying = moves && moves.step.parent;
    const [past, future] = this.#history;
    return {
      picture: isPlaying ? pictureAt(moves.tree, moves.step) : this.#picture(),
      hands: isPlaying ? undefined : this.#hands,
      moves,
      caption: isPlaying ? momentOf(moves.tree, moves.step) : this.#caption(),
      canUndo: past.length > 0,
      canRedo: future.length > 0,
      go: (step) => this.#go(step),
      undo: () => this.#travel(past, future),
      redo: () => this.#travel(future, past),
    };
  }

  get exhibit(): Exhibit {
    const { author = "", source = "", stipulation = "", solutions = "" } = this.#draft;
    const { black, fault } = this.#setup;
    const starter = black === this.#blackStarts ? null : black ? "black" : "white";
    const terms = stipulationOf({ stipulation, solutions, condition: "", starter });
    const record = fault ? undefined : (this.#answer?.text ?? this.#record());
    return { stem: say("problem", "задача"), fen: this.fen, comment: "", caption: [author, source, terms], record, path: [], position: this.game };
  }

  /** Goes back from a move of the solution to the diagram. */
  rewind(): void {
    this.#go(this.#answer?.moves?.tree.root);
  }

  /** Sets up a FEN, and says whether the text is one. */
  paste(fen: string): boolean {
    const setup = this.#read(fen);
    if (setup) this.#change({ from: { fen } });
    return Boolean(setup);
  }

  /** Solves the open problem as its record states it, with all its tags and its printed play. */
  async solveRecord(): Promise<void> {
    const { tree, opened } = this.bench.shown ?? {};
    if (!tree || !opened) return;
    this.bench.go(tree.root);
    this.#take();
    await this.#solve(opened.text);
  }

  draw(): void {
    const { das, black, fen, fault } = this.#setup;
    [field("game").value, field("turn").value, field("fen").value] = [das ? "das" : "chess", black ? "black" : "white", fen];
    byId("rulings-row").hidden = !das;
    byId("unplayable").hidden = !fault || this.isEmpty;
    byId("unplayable").textContent = say("This position cannot be played yet: ", "Позиция пока невозможна: ") + (fault ? messageOf(Fault.of(fault)) : "");
    for (const id of ["solve", "collect", "play-from"]) field(id).disabled = Boolean(fault);
    for (const [id, transform] of Object.entries(TRANSFORMS)) field(id).disabled = !transformed(this.#setup, transform);
    const focused = document.activeElement instanceof HTMLElement ? document.activeElement.dataset.choice : undefined;
    this.#palette.draw(das);
    this.#drawRights();
    if (focused) byId("compose").querySelector<HTMLElement>(`[data-choice="${focused}"]`)?.focus();
    this.#drawAnswer();
  }

  /** The count of men, in which a loaded ship is one, and how to set them up. */
  #caption(): string {
    const colors = this.#setup.men.map(([, fen]) => men.find((man) => man.fen === fen)?.color);
    const count = ["white", "black"].map((side) => colors.filter((color) => color === side).length).join("+");
    const { tool } = this.#palette;
    if (tool === "erase") return `(${count}) ${say("Touch a man to take it off.", "Коснитесь фигуры, чтобы убрать её.")}`;
    if (tool !== "move") return `(${count}) ${say("Touch the squares where it should stand.", "Коснитесь полей, где она должна стоять.")}`;
    return `(${count}) ${say("Pick a man from the palette, or move one.", "Выберите фигуру в наборе или передвиньте.")}`;
  }

  #drawRights(): void {
    const { possible, castling } = this.#setup;
    const box = (letter: string) => {
      const input = Object.assign(make("input", ""), { type: "checkbox", checked: castling.includes(letter) });
      input.dataset.choice = `right-${letter}`;
      const isWhites = letter === letter.toUpperCase();
      // Any letter of a side says that its King has not moved.
      const lost = letter.toUpperCase() === "F" ? (isWhites ? /[A-Z]/g : /[a-z]/g) : letter;
      input.addEventListener("change", () => this.#change({ castling: input.checked ? castling + letter : castling.replace(lost, "") }));
      const side = isWhites ? say("White", "Белые") : say("Black", "Чёрные");
      return make("label", "check", input, `${side}: ${say(...(RIGHTS[letter.toUpperCase()] ?? [letter, letter]))}`);
    };
    byId("rights").replaceChildren(...[...possible].map(box));
    byId("rights-row").hidden = !possible;
  }

  #drawAnswer(): void {
    const { proved, moves } = this.#answer ?? {};
    const problem = proved?.summary.problem;
    const diagnostics = proved?.diagnostics.filter(({ severity }) => severity !== "note") ?? [];
    byId("verdict").replaceChildren(...(problem ? [termsOf(proved.summary, problem)] : []), ...diagnostics.map(writeDiagnostic));
    if (proved && moves) this.#moves.show(proved.summary, moves.tree, moves.step);
    else this.#moves.clear();
  }

  #picture(): Picture {
    const size = this.#setup.das ? 10 : 8;
    const squares = squaresOf(size, false);
    const numbers = this.#setup.men.flatMap(([square, fen]) => [
      squares.find(({ name }) => name === square)?.number ?? 0,
      men.find((man) => man.fen === fen)?.number ?? 0,
    ]);
    return { size, men: numbers, marked: [] };
  }

  #go(step: Step | undefined): void {
    if (this.#answer?.moves && step) this.#answer.moves.step = step;
    this.redraw();
  }

  get #draft(): Draft {
    return { fen: this.fen, ...Object.fromEntries(FIELDS.map((id) => [id, field(id).value.trim()])) };
  }

  #read(fen: string): Setup | undefined {
    try {
      return this.bench.engine.call("setup", { from: { fen } });
    } catch {
      return undefined;
    }
  }

  #restore(draft: Draft): void {
    this.#setup = this.#read(draft.fen ?? "") ?? this.#setup;
    for (const id of FIELDS) field(id).value = draft[id] ?? field(id).value;
    this.#blackStarts = this.bench.engine.call("blackStarts", {}, field("stipulation").value);
  }

  /** The move passes to Black when a directmate becomes a helpmate, and back. */
  #stipulate(): void {
    const black = this.bench.engine.call("blackStarts", {}, field("stipulation").value);
    if (black !== this.#blackStarts) this.#setup = this.bench.engine.call("setup", { from: { fen: this.fen }, black });
    this.#blackStarts = black;
    this.#changed();
  }

  #change(changes: Partial<SetupChanges>, fields?: Draft): void {
    const before = this.#draft;
    this.#setup = this.bench.engine.call("setup", { from: { fen: this.fen }, ...changes });
    if (fields) this.#restore(fields);
    if (JSON.stringify(this.#draft) !== JSON.stringify(before)) this.#history = [[...this.#history[0], before], []];
    this.#changed();
  }

  #travel(from: Draft[], to: Draft[]): void {
    const draft = from.pop();
    if (!draft) return;
    to.push(this.#draft);
    this.#restore(draft);
    this.#changed();
  }

  /** An answer holds only for the problem that was asked. */
  #changed(): void {
    this.#solver.stop();
    this.#answer = undefined;
    keep(DRAFT, this.#draft);
    this.redraw();
  }

  /** Takes the open record's position, and a problem's terms with it. */
  #take(): void {
    const { position, listed, step } = this.bench.shown ?? {};
    if (!position || !listed) return tell(say("The open record has no position.", "В открытой записи нет позиции."));
    const tag = (wanted: string) => listed.summary.tags.find(([name]) => name.toLowerCase() === wanted)?.[1] ?? "";
    const { problem, title } = listed.summary;
    const terms: Draft = Object.fromEntries(FIELDS.map((id) => [id, tag(id)]));
    terms.stipulation ||= problem?.stipulation;
    terms.author = title;
    this.#change({ from: { fen: position.fen } }, problem && !step?.parent ? terms : { rulings: terms.rulings });
  }

  #rules() {
    const { das, fen } = this.#setup;
    return { Variant: das && "Das", Rulings: das && field("rulings").value === SLIDE && SLIDE, ...(das && ownLetters()), SetUp: "1", FEN: fen };
  }

  #record(): string {
    const { stipulation = "", solutions = "", author = "", source = "", maxnodes = "" } = this.#draft;
    // Without the tag, a helpmate with White to move would be taken for a slip.
    const Starts = this.#blackStarts && !this.#setup.black && "White";
    return recordOf({ ...this.#rules(), ...ownLetters(), Stipulation: stipulation, Starts, Solutions: solutions, MaxNodes: maxnodes, Author: author, Source: source });
  }

  /** None, after a message, while it has no stipulation. */
  #problem(): string | undefined {
    return this.#draft.stipulation ? this.#record() : void tell(say("Give a stipulation, such as #2 or h#3.", "Укажите задание, например #2 или h#3."));
  }

  async #solve(problem: string | undefined): Promise<void> {
    const answer = problem && (await this.#solver.call("solve", {}, problem));
    if (!answer) return;
    const tree = answer.solved && grow(answer.solved.body);
    // A record may say how many solutions it means by printing them, which a draft cannot.
    const meant = answer.solved?.meant ?? (tree && answer.proved.summary.problem?.verdict === "sound" ? String(solutionsIn(tree)) : "1");
    if (meant !== "1") field("solutions").value ||= meant;
    keep(DRAFT, this.#draft);
    this.#answer = { proved: answer.proved, text: answer.solved?.text, moves: tree ? { tree, step: tree.root } : undefined };
    this.#palette.tool = "move";
    this.redraw();
    // The board stays in sight, and the keys come before the eye, though they follow the tries.
    window.scrollTo(0, 0);
    byId("verdict").scrollIntoView({ block: "nearest" });
    const [pane, last] = [byId("solution"), [...byId("solution").querySelectorAll(".section")].at(-1)];
    if (last) pane.scrollTop += last.getBoundingClientRect().top - pane.getBoundingClientRect().top;
  }

  async #collect(): Promise<void> {
    const { bench } = this;
    const text = this.#answer?.text ?? this.#problem();
    if (!text) return;
    const files = [...bench.shelf.files].filter(([, { name }]) => /\.pgn$/i.test(name));
    const options = files.map(([key, { name }]): [string, string] => [key, name]);
    const key = await choose(say("Add the problem to", "Куда добавить задачу?"), [["", say("A new collection", "В новый сборник")], ...options]);
    if (key === undefined) return;
    if (!key) bench.create(say("problems.pgn", "задачи.pgn"), "");
    else if (key !== bench.key) bench.open(key);
    if (!bench.isPgn) return tell(say("That file is not PGN, so nothing was added.", "Этот файл не в формате PGN, задача не добавлена."));
    bench.append(text);
    tell(`${say("Added to", "Добавлено в")} ${bench.file.name}`, true);
  }
}
