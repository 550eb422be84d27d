// Setting up a problem, solving it, and adding it to a collection.

import { squaresOf } from "../shared/board";
import { writeDiagnostic } from "../shared/diagnostic";
import { byId, make, makeButton, onClicks } from "../shared/dom";
import { momentOf, termsOf } from "../shared/labels";
import { say, type Words } from "../shared/language";
import { drawMan, type Man, manName, men } from "../shared/men";
import type { Picture } from "../shared/record";
import { grow, pictureAt, type Step, type Tree } from "../shared/tree";
import { Background } from "./background";
import type { Bench } from "./bench";
import { choose, tell } from "./dialogs";
import type { Listed, Setup, SetupChanges } from "./engine";
import { Moves } from "./moves";
import { keep, recall } from "./shelf";
import type { Subject } from "./subject";
import type { Hands } from "./table";
import { recordOf, SLIDE } from "./templates";

const DRAFT = "das.draft";
const FIELDS = ["stipulation", "solutions", "author", "source", "rulings"] as const;
const RIGHTS: Record<string, Words> = {
  K: ["O-O", "O-O"],
  Q: ["O-O-O", "O-O-O"],
  F: ["the King has not moved", "Король не ходил"],
  A: ["the Ship on a has not moved", "Корабль на a не ходил"],
  J: ["the Rook on j has not moved", "Ладья на j не ходила"],
  L: ["the pair was formed on a", "посадка была на a"],
  R: ["the pair was formed on j", "посадка была на j"],
};

const field = (id: string) => byId<HTMLInputElement>(id);

export class ComposePane {
  #setup: Setup;
  /** The FENs to undo to, and to redo to. */
  #history: [past: string[], future: string[]] = [[], []];
  /** A man's FEN, `erase` or `move`. */
  #tool = "move";
  #answer: { proved: Listed; text: string | undefined; moves: { tree: Tree; step: Step } | undefined } | undefined;
  readonly #solver: Background;
  readonly #moves = new Moves(byId("solution"), (step) => this.#go(step));

  readonly #hands: Hands = {
    touch: (square, man) => {
      const tool = this.#tool;
      if (tool !== "move") this.#change({ put: [[square, tool === "erase" || tool === man?.fen ? null : tool]] });
      return tool !== "move";
    },
    lift: () => [],
    prefers: () => false,
    move: (from, to) => {
      const man = this.#setup.men.find(([square]) => square === from)?.[1] ?? null;
      this.#change({ put: to ? [[from, null], [to, man]] : [[from, null]] });
    },
  };

  constructor(private bench: Bench, private redraw: () => void) {
    this.#solver = new Background(bench.module, byId("solving"), ["Solving…", "Решение…"]);
    const draft = recall<Record<string, string>>(DRAFT);
    try {
      this.#setup = bench.engine.call("setup", { from: { fen: draft.fen ?? "" } });
    } catch {
      this.#setup = bench.engine.call("setup", { from: { empty: { das: true } } });
    }
    for (const id of FIELDS) {
      field(id).value = draft[id] ?? field(id).value;
      field(id).addEventListener("input", () => this.#changed());
    }
    field("game").addEventListener("change", () => this.#change({ from: { empty: { das: field("game").value === "das" } } }));
    field("turn").addEventListener("change", () => this.#change({ black: field("turn").value === "black" }));
    field("fen").addEventListener("change", () => this.#change({ from: { fen: field("fen").value } }));
    onClicks({
      clear: () => this.#change({ from: { empty: { das: this.#setup.das } } }),
      initial: () => this.#change({ from: { start: { das: this.#setup.das } } }),
      take: () => this.#take(),
      solve: () => this.#solve(),
      collect: () => this.#collect(),
    });
  }

  get fen(): string {
    return this.#setup.fen;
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
      caption: isPlaying ? momentOf(moves.tree, moves.step) : say("Pick a man, then touch a square. Drag a man off the board to remove it.", "Выберите фигуру и коснитесь поля. Чтобы убрать фигуру, утащите её с доски."),
      canUndo: past.length > 0,
      canRedo: future.length > 0,
      go: (step) => this.#go(step),
      undo: () => this.#travel(past, future),
      redo: () => this.#travel(future, past),
    };
  }

  draw(): void {
    const { das, black, fen, fault, men } = this.#setup;
    [field("game").value, field("turn").value, field("fen").value] = [das ? "das" : "chess", black ? "black" : "white", fen];
    byId("rulings-row").hidden = !das;
    byId("unplayable").hidden = !fault || men.length === 0;
    byId("unplayable").textContent = say("This position cannot be played yet: ", "Позиция пока невозможна: ") + fault?.replace("in the FEN, ", "");
    for (const id of ["solve", "collect", "play-from"]) field(id).disabled = Boolean(fault);
    const focused = document.activeElement instanceof HTMLElement ? document.activeElement.dataset.choice : undefined;
    this.#drawPalette();
    this.#drawRights();
    if (focused) byId("compose").querySelector<HTMLElement>(`[data-choice="${focused}"]`)?.focus();
    this.#drawAnswer();
  }

  #drawPalette(): void {
    const button = (tool: string, name: string, shown: Node | string) => {
      const pick = () => {
        this.#tool = this.#tool === tool ? "move" : tool;
        this.#go(this.#answer?.moves?.tree.root);
      };
      const element = Object.assign(makeButton("", pick, shown), { title: name });
      element.dataset.choice = tool;
      element.setAttribute("aria-label", name);
      element.setAttribute("aria-pressed", String(this.#tool === tool));
      return element;
    };
    const row = (wanted: (man: Man) => boolean) => {
      const offered = men.filter((man) => wanted(man) && (this.#setup.das || man.orthodox));
      return make("div", "", ...offered.map((man) => button(man.fen, manName(man), drawMan(man))));
    };
    const tools = [["move", say("Move", "Двигать")], ["erase", say("Erase", "Стирать")]] as const;
    byId("palette").replaceChildren(
      row(({ color, rider }) => color === "white" && !rider),
      row(({ color, rider }) => color === "black" && !rider),
      row(({ rider }) => Boolean(rider)),
      make("p", "row", ...tools.map(([tool, name]) => button(tool, name, name))),
    );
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

  #change(changes: Partial<SetupChanges>): void {
    const before = this.fen;
    this.#setup = this.bench.engine.call("setup", { from: { fen: before }, ...changes });
    if (this.fen !== before) this.#history = [[...this.#history[0], before], []];
    this.#changed();
  }

  #travel(from: string[], to: string[]): void {
    const fen = from.pop();
    if (!fen) return;
    to.push(this.fen);
    this.#setup = this.bench.engine.call("setup", { from: { fen } });
    this.#changed();
  }

  /** An answer holds only for the problem that was asked. */
  #changed(): void {
    this.#solver.stop();
    this.#answer = undefined;
    keep(DRAFT, { fen: this.fen, ...Object.fromEntries(FIELDS.map((id) => [id, field(id).value])) });
    this.redraw();
  }

  /** Takes the open record's position, and a problem's terms with it. */
  #take(): void {
    const { position, listed, step } = this.bench.shown ?? {};
    if (!position || !listed) return tell(say("The open record has no position.", "В открытой записи нет позиции."));
    const tag = (wanted: string) => listed.summary.tags.find(([name]) => name.toLowerCase() === wanted)?.[1] ?? "";
    const isProblem = listed.summary.problem && !step?.parent;
    for (const id of isProblem ? FIELDS : (["rulings"] as const)) field(id).value = tag(id);
    if (isProblem) field("stipulation").value ||= listed.summary.problem?.stipulation.split(",")[0] ?? "";
    this.#change({ from: { fen: position.fen } });
  }

  #rules() {
    const { das, fen } = this.#setup;
    return { Variant: das && "Das", Rulings: das && field("rulings").value === SLIDE && SLIDE, SetUp: "1", FEN: fen };
  }

  /** None, after a message, while it has no stipulation. */
  #problem(): string | undefined {
    const [Stipulation = "", Solutions = "", Author = "", Source = ""] = FIELDS.map((id) => field(id).value.trim());
    if (Stipulation) return recordOf({ ...this.#rules(), Stipulation, Solutions, Author, Source });
    return void tell(say("Give a stipulation, such as #2 or h#3.", "Укажите задание, например #2 или h#3."));
  }

  async #solve(): Promise<void> {
    const problem = this.#problem();
    const answer = problem && (await this.#solver.call("solve", {}, problem));
    if (!answer) return;
    const tree = answer.solved && grow(answer.solved.body);
    this.#answer = { proved: answer.proved, text: answer.solved?.text, moves: tree ? { tree, step: tree.root } : undefined };
    this.redraw();
    byId("verdict").scrollIntoView({ block: "nearest" });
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
