// One record: its board, and its moves to step through.

import { drawBoard } from "../shared/board";
import { updateControls } from "../shared/controls";
import { byId, make, makeCurrent } from "../shared/dom";
import { headingOf, momentOf } from "../shared/labels";
import { say } from "../shared/language";
import { type Movetext, writeMovetext } from "../shared/movetext";
import { grow, pictureAt, type Step, type Tree } from "../shared/tree";
import { undrawn } from "./booklet";
import { bodyOf, type Entry, linkTo, titleOf } from "./records";

export class Viewer {
  readonly tree: Tree;
  step: Step;
  isRevealed: boolean;
  /** The index of the diagnostic that is shown, or -1. */
  #diagnostic = -1;
  #movetext: Movetext;

  /** `onShow` is told when a click has shown a diagnostic. */
  constructor(readonly entry: Entry, private flip: boolean, private onShow: () => void) {
    this.tree = grow(bodyOf(entry));
    this.step = this.tree.root;
    this.isRevealed = !entry.problem;
    this.#movetext = this.#write();
    byId("text").scrollTop = 0;
    this.#draw();
  }

  get address(): string {
    return linkTo(this.entry, this.step) + (this.#diagnostic < 0 ? "" : `&diagnostic=${this.#diagnostic + 1}`);
  }

  /** Shows a step. Asking for a move reveals a hidden solution. */
  go(step: Step): void {
    [this.step, this.#diagnostic] = [step, -1];
    this.isRevealed ||= step !== this.tree.root;
    this.#draw();
  }

  /** Shows a diagnostic, with its own position if it has one. */
  show(index: number): void {
    const found = this.tree.diagnostics[index];
    if (!found) return;
    [this.step, this.#diagnostic, this.isRevealed] = [found.step, index, true];
    this.#draw();
  }

  /** Shows the first of the record's worst diagnostics, and then the next. */
  showFault(): void {
    const faults = this.tree.diagnostics.flatMap(({ diagnostic }, index) => (diagnostic.severity === this.entry.worst ? [index] : []));
    this.show(faults.find((index) => index > this.#diagnostic) ?? faults[0] ?? -1);
  }

  toggleSolution(): void {
    if (!this.entry.problem) return;
    this.isRevealed = !this.isRevealed;
    this.go(this.tree.root);
  }

  turn(flip: boolean): void {
    this.flip = flip;
    this.#draw();
  }

  translate(): void {
    this.#movetext = this.#write();
    this.#draw();
  }

  #draw(): void {
    const { entry, step, tree, isRevealed } = this;
    const own = tree.diagnostics[this.#diagnostic]?.diagnostic.board;
    const picture = own ?? pictureAt(tree, step);
    if (picture) byId("board").replaceChildren(drawBoard(picture, this.flip, isRevealed && !own ? step.comments.join(" ") : ""));
    byId("now").textContent = own ? say("The position that the diagnostic speaks of", "Позиция, о которой идёт речь") : momentOf(tree, step);

    const [reveal, toFault] = [byId("reveal"), byId("to-fault")];
    reveal.hidden = !entry.problem;
    reveal.textContent = isRevealed ? say("Hide the solution", "Скрыть решение") : say("Show the solution", "Показать решение");
    reveal.setAttribute("aria-expanded", String(isRevealed));
    toFault.hidden = !isRevealed || !entry.worst || entry.worst === "note";
    toFault.textContent = entry.worst === "error" ? say("Go to the error", "К ошибке") : say("Go to the warning", "К замечанию");
    byId("moves").hidden = byId("extras").hidden = !isRevealed;
    updateControls(isRevealed ? step : undefined);
    makeCurrent(byId("text"), this.#movetext.boxes[this.#diagnostic] ?? this.#movetext.links.get(step));
  }

  #write(): Movetext {
    const { entry, tree } = this;
    const show = (index: number) => {
      this.show(index);
      this.onShow();
    };
    const movetext = writeMovetext(entry, tree, { linkTo: (step) => linkTo(entry, step), show });
    byId("moves").replaceChildren(movetext.text);
    byId("table").hidden = !tree.body.start;
    byId("heading").replaceChildren(...headingOf(entry, titleOf(entry)), entry.problem && !tree.body.start ? undrawn(entry) : "");

    const record = entry.number === null ? "" : `, ${say("record", "запись")} ${entry.number}`;
    const tags = make("dl", "", make("dt", "", say("File", "Файл")), make("dd", "", entry.file + record));
    for (const [name, value] of entry.tags) tags.append(make("dt", "", name), make("dd", "", value));
    byId("extras").replaceChildren(make("details", "tags", make("summary", "", say("Tags", "Теги")), tags));
    if (tree.body.source) {
      const title = make("summary", "", say("The record's text", "Текст записи"));
      byId("extras").append(Object.assign(make("details", "source", title, make("pre", "", tree.body.source)), { open: true }));
    }
    return movetext;
  }
}
