// The open record as moves, with the tools that annotate it.

import { byId, make, makeButton, onClicks } from "../shared/dom";
import { headingOf, momentOf, nameOf } from "../shared/labels";
import { say } from "../shared/language";
import { judgesMove, nagMeaning, nagSign } from "../shared/nags";
import { lineTo, pictureAt } from "../shared/tree";
import type { Bench } from "./bench";
import { Moves } from "./moves";
import { Player } from "./play";
import type { Subject } from "./subject";

const NAGS = [1, 2, 3, 4, 5, 6, 18, 16, 14, 10, 13, 15, 17, 19];
const RESULTS = ["*", "1-0", "0-1", "1/2-1/2"];
const STATES = { mate: ["checkmate", "мат"], stalemate: ["stalemate", "пат"], check: ["check", "шах"] } as const;

export class GamePane {
  readonly player: Player;
  readonly #moves: Moves;
  readonly #comment = byId<HTMLTextAreaElement>("comment");
  #tagNames = "";

  constructor(private bench: Bench) {
    this.player = new Player(bench);
    this.#moves = new Moves(byId("moves"), (step) => bench.go(step));
    byId("nags").append(...NAGS.map((nag) => makeButton("", () => this.#toggle(nag), nagSign(nag) ?? "")));
    onClicks({ promote: () => bench.change("promote"), remove: () => bench.change("remove") });
    this.#comment.addEventListener("input", () => bench.change({ comment: this.#comment.value.trim() }, true));
    byId("type-move").addEventListener("submit", (event) => {
      event.preventDefault();
      const typed = byId<HTMLInputElement>("typed");
      if (this.player.play(typed.value.trim())) typed.value = "";
    });
    byId<HTMLFormElement>("add-tag").addEventListener("submit", (event) => {
      event.preventDefault();
      bench.change({ tag: [byId<HTMLInputElement>("tag-name").value.trim(), byId<HTMLInputElement>("tag-value").value] });
      byId<HTMLFormElement>("add-tag").reset();
    });
  }

  get subject(): Subject {
    const { bench } = this;
    const { shown } = bench;
    const state = shown?.position?.state && STATES[shown.position.state];
    const none = say("There is no position to show.", "Нет позиции, которую можно показать.");
    return {
      ...bench.editor.history,
      picture: shown ? pictureAt(shown.tree, shown.step) : null,
      hands: this.player,
      moves: shown,
      caption: shown?.tree.body.start ? momentOf(shown.tree, shown.step, state ? say(state[0], state[1]) : undefined) : none,
      go: (step) => bench.go(step),
      undo: () => bench.editor.undo(),
      redo: () => bench.editor.redo(),
    };
  }

  draw(): void {
    const { shown, isPgn } = this.bench;
    const obstacle = shown ? this.player.obstacle() : say("This file holds no record. Add one under New.", "В файле нет записей. Добавьте партию кнопкой «Создать».");
    byId("obstacle").hidden = !obstacle;
    byId("obstacle-text").textContent = obstacle;
    byId("to-pgn").hidden = isPgn;
    byId<HTMLFieldSetElement>("tools").disabled = Boolean(obstacle);
    byId("heading").replaceChildren(...(shown ? headingOf(shown.listed.summary, nameOf(shown.listed.summary, shown.index + 1)) : []));
    if (!shown) return this.#moves.clear();
    const { listed, tree, step } = shown;
    this.#moves.show(listed.summary, tree, step);
    if (document.activeElement !== this.#comment) this.#comment.value = step.comments.join(" ").replace(/([^\n])\n(?!\n)/g, "$1 ");
    byId<HTMLButtonElement>("promote").disabled = lineTo(step).every(({ line }) => line === 0);
    byId<HTMLButtonElement>("remove").disabled = !step.parent;
    byId("nags").querySelectorAll("button").forEach((button, index) => {
      const nag = NAGS[index] ?? 0;
      [button.disabled, button.title] = [!step.parent, nagMeaning(nag)];
      button.setAttribute("aria-pressed", String(step.nags.includes(nag)));
    });
    this.#drawTags(listed.summary.tags);
  }

  /** A move has one verdict, and its position another. */
  #toggle(nag: number): void {
    const had = this.bench.shown?.step.nags ?? [];
    const others = had.filter((own) => !NAGS.includes(own) || judgesMove(own) !== judgesMove(nag));
    this.bench.change({ nags: (had.includes(nag) ? others : [...others, nag]).sort((one, other) => one - other) });
  }

  /** The rows stay while the names do, so that Tab goes on from a field that was just changed. */
  #drawTags(tags: [string, string][]): void {
    const names = tags.map(([name]) => name);
    if (this.#tagNames !== say("en", "ru") + names) byId("tag-rows").replaceChildren(...names.map((name) => this.#tagRow(name)));
    this.#tagNames = say("en", "ru") + names;
    byId("tag-rows").querySelectorAll<HTMLInputElement>("[name]").forEach((field, index) => {
      if (field !== document.activeElement) field.value = tags[index]?.[1] ?? "";
    });
  }

  #tagRow(name: string): HTMLElement {
    const field = name === "Result" ? make("select", "", ...RESULTS.map((result) => new Option(result))) : make("input", "");
    field.name = name;
    field.addEventListener("change", () => this.bench.change({ tag: [name, field.value] }));
    const remove = makeButton("", () => this.bench.change({ tag: [name, null] }), "×");
    remove.setAttribute("aria-label", `${say("Remove the tag", "Удалить тег")} ${name}`);
    return make("div", "row", make("label", "", make("span", "", name), field), remove);
  }
}
