// The open file, and the record and the move that are shown. The text is the only truth: all else
// is what the engine last made of it.

import { byId } from "../shared/dom";
import { grow, lineTo, type Step, type Tree } from "../shared/tree";
import { Background } from "./background";
import { Editor } from "./editor";
import { type Change, type Engine, Fault, type Found, type Listed, type Opened, type Place, type Position, type Range } from "./engine";
import { type File, keep, recall, Shelf } from "./shelf";

export interface Shown {
  index: number;
  listed: Listed;
  opened: Opened;
  tree: Tree;
  step: Step;
  /** None if the record cannot be replayed at all. */
  position: Position | undefined;
}

const PLACE = "das.place";
/** A check that takes longer than this waits for a pause in the typing. */
const QUICK_MS = 100;
const PAUSE_MS = 300;

export class Bench {
  readonly editor = new Editor(byId("editor"), (hasEdited) => (hasEdited ? this.#checkSoon() : this.#followCursor()));
  readonly shelf = new Shelf((key) => this.#adopt(key));
  readonly #prover: Background;
  key = "";
  file: File = { name: "", text: "", lineEnd: "\n" };
  records: Listed[] = [];
  /** What was found in each opened file's bytes, which its text no longer shows. */
  readonly ofBytes = new Map<string, Found[]>();
  shown: Shown | undefined;
  /** Is called after every change. */
  onChange = () => {};
  #timers = { check: 0, pause: 0 };
  #checkMs = 0;
  #restarts = 0;
  /** The records as this engine last listed them, without verdicts. None if it must be given the whole text. */
  #listed: Listed[] | undefined;

  constructor(readonly engine: Engine, readonly module: WebAssembly.Module) {
    this.#prover = new Background(module, byId("proving"), ["Proving the problems…", "Проверка задач…"]);
    window.addEventListener("pagehide", () => {
      // A field hands over what was typed in it when it is left.
      if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
      this.store();
    });
    document.addEventListener("visibilitychange", () => this.store());
  }

  get place(): Place {
    const steps = this.shown ? lineTo(this.shown.step) : [];
    return { record: this.shown?.index ?? 0, path: steps.flatMap((step) => step.parent?.children.indexOf(step) ?? []) };
  }

  get isPgn(): boolean {
    return this.shown?.opened.places !== null;
  }

  /** Opens the file of the last visit, and says whether there is any. */
  resume(): boolean {
    const { key = "", cursor = 0 } = recall<{ key: string; cursor: number }>(PLACE);
    const [found] = this.shelf.files.has(key) ? [key] : this.shelf.files.keys();
    if (found) this.open(found, found === key ? cursor : 0);
    return Boolean(found);
  }

  open(key: string, cursor = 0): void {
    this.store();
    const file = this.shelf.files.get(key);
    if (!file) return;
    [this.key, this.file, this.shown, this.#listed] = [key, file, undefined, undefined];
    this.editor.load(file.text, cursor);
    this.#check();
    this.store();
  }

  create(name: string, text: string, ofBytes: Found[] = []): void {
    const key = this.shelf.add(name, text);
    this.ofBytes.set(key, ofBytes);
    this.open(key);
  }

  rename(wanted: string): void {
    if (wanted && wanted !== this.file.name) this.shelf.put(this.key, (this.file = { ...this.file, name: this.shelf.freeName(wanted) }));
    this.#listed = undefined;
    this.#check();
  }

  /** Takes the open file off the shelf. Another has to be opened next. */
  discard(): void {
    this.shelf.remove(this.key);
    this.key = "";
  }

  edit(edits: [Range, string][], joins = false): void {
    this.editor.edit(edits, joins);
    this.#check();
  }

  /** Adds a record at the end, and shows it. */
  append(record: string): void {
    const { text } = this.editor;
    const gap = !text || text.endsWith("\n\n") ? "" : text.endsWith("\n") ? "\n" : "\n\n";
    this.edit([[[text.length, text.length], gap + record]]);
    this.select(this.records.length - 1);
  }

  /** Has the engine change the record at the move that is shown. */
  change(change: Change, joins = false): void {
    this.settle();
    if (!this.shown) return;
    const { index, listed } = this.shown;
    const { text, path } = this.engine.call("change", { place: this.place, change });
    this.edit([[listed.range, text]], joins);
    this.select(index, path);
  }

  select(index: number, path: number[] = []): void {
    this.#show(index, (tree) => path.reduce((step, at) => step.children[at] ?? step, tree.root));
    this.#leadCursor();
  }

  go(step: Step): void {
    if (this.shown) this.#show(this.shown.index, () => step);
    this.#leadCursor();
  }

  /** Selects a range of the text, and shows the position before it. */
  point(index: number, [from, to]: Range): void {
    this.editor.moveCursor(to, from);
    this.#followCursor(index);
  }

  /** Makes a check that is waiting. */
  settle(): void {
    if (this.#timers.check) this.#check();
  }

  #checkSoon(): void {
    clearTimeout(this.#timers.check);
    this.#timers.check = window.setTimeout(() => this.#check(), this.#checkMs < QUICK_MS ? 0 : PAUSE_MS);
  }

  #check(): void {
    for (const timer of Object.values(this.#timers)) clearTimeout(timer);
    this.#prover.stop();
    const pause = window.setTimeout(() => {
      this.store();
      void this.#prove();
    }, PAUSE_MS);
    this.#timers = { check: 0, pause };
    const [start, isFirst] = [performance.now(), !this.shown];
    this.records = [];
    try {
      this.records = this.#listed = this.#relist() ?? this.engine.call("check", { name: this.file.name }, this.editor.text);
    } finally {
      this.#checkMs = isFirst ? 0 : performance.now() - start;
      this.#followCursor();
    }
  }

  /** Tells the engine only what has changed, so that a long file is as quick to type in as a short one. */
  #relist(): Listed[] | undefined {
    const [old, [range, text]] = [this.#listed, this.editor.takeEdit()];
    this.#listed = undefined;
    if (this.#restarts !== (this.#restarts = this.engine.restarts) || !old) return undefined;
    try {
      const [records, first] = this.engine.call("edit", { range }, text);
      const summaryAt = (index: number) => old[index < first ? index : index + old.length - records.length]?.summary;
      return records.map((record, index) => ({ ...record, summary: record.summary ?? summaryAt(index) }) as Listed);
    } catch (fault) {
      // The range parts a character.
      if (fault instanceof Fault) return undefined;
      throw fault;
    }
  }

  /** Verdicts come in batches that double, so the first come soon and a long file is listed seldom. */
  async #prove(): Promise<void> {
    if (!this.records.some(({ summary }) => summary.problem)) return;
    if (!(await this.#prover.call("check", { name: this.file.name }, this.editor.text))) return;
    for (let most = 1, isDone = false; !isDone; most *= 2) {
      const answer = await this.#prover.call("prove", { most });
      if (!answer || this.#timers.check) return;
      [this.records, isDone] = answer;
      const { record, path } = this.place;
      this.#show(record, (tree) => path.reduce((step, at) => step.children[at] ?? step, tree.root));
    }
  }

  #followCursor(preferred = this.shown?.index ?? 0): void {
    if (this.#timers.check) return;
    const { cursor } = this.editor;
    const last = Math.max(0, this.records.findLastIndex(({ range }) => range[0] <= cursor));
    // The twins of a problem share one text.
    const index = this.records[preferred]?.range[0] === this.records[last]?.range[0] ? preferred : last;
    this.#show(index, (tree, { places }) => tree.moves[places?.findLastIndex(([from]) => from < cursor) ?? -1] ?? tree.root);
  }

  #leadCursor(): void {
    if (!this.shown) return;
    const { opened, tree, step, listed } = this.shown;
    this.editor.moveCursor(opened.places?.[tree.moves.indexOf(step)]?.[1] ?? listed.range[0]);
  }

  #show(index: number, pick: (tree: Tree, opened: Opened) => Step): void {
    const listed = this.records[index];
    const same = listed === this.shown?.listed ? this.shown : undefined;
    this.shown = undefined;
    if (listed) {
      const opened = same?.opened ?? this.engine.call("body", { record: index });
      const tree = same?.tree ?? grow(listed.body ?? opened.body);
      this.shown = { index, listed, opened, tree, step: pick(tree, opened), position: undefined };
      this.shown.position = this.engine.call("position", this.place) ?? undefined;
    }
    this.onChange();
  }

  store(): void {
    if (!this.key) return;
    const { text, cursor } = this.editor;
    if (text !== this.file.text) this.shelf.put(this.key, (this.file = { ...this.file, text }));
    keep(PLACE, { key: this.key, cursor });
  }

  /** Another tab's change comes in as an edit, which can be undone. Its removal of the open file does not. */
  #adopt(key: string): void {
    const file = this.shelf.files.get(key);
    if (key === this.key && file) {
      this.file = file;
      this.edit([[[0, this.editor.text.length], file.text]]);
    } else if (key === this.key) this.shelf.put(key, this.file);
    this.onChange();
  }
}
