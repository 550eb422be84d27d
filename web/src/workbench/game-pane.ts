// The open record as moves, with the tools that annotate it.

import { commandsOf, wordsOf } from "../shared/comment";
import { byId, make, makeButton, onClicks } from "../shared/dom";
import { headingOf, momentOf, nameOf, stipulationOf } from "../shared/labels";
import { say, type Words } from "../shared/language";
import { judgesMove, nagMeaning, nagSign } from "../shared/nags";
import { isBlacksTurn, lineTo, pictureAt } from "../shared/tree";
import type { Bench } from "./bench";
import { tell } from "./dialogs";
import { Moves } from "./moves";
import { Player } from "./play";
import { stemOf } from "./publish-pane";
import type { Exhibit, Subject } from "./subject";
import { recordOf, rulesOf } from "./templates";

const NAGS = [1, 2, 3, 4, 5, 6, 18, 16, 14, 10, 13, 15, 17, 19];
const RESULTS = ["*", "1-0", "0-1", "1/2-1/2"];
const STATES = { mate: ["checkmate", "мат"], stalemate: ["stalemate", "пат"], check: ["check", "шах"] } as const;
/** The tags that every record has, each with its Russian name and its value when that is not known. */
const ROSTER = new Map<string, Words>([
  ["Event", ["?", "Турнир"]], ["Site", ["?", "Место"]], ["Date", ["????.??.??", "Дата"]], ["Round", ["?", "Тур"]],
  ["White", ["?", "Белые"]], ["Black", ["?", "Чёрные"]], ["Result", ["", "Результат"]],
]);

export class GamePane {
  readonly player: Player;
  readonly #moves: Moves;
  readonly #comment = byId<HTMLTextAreaElement>("comment");
  /** The commands that the comment had when its field was entered. */
  #commands: string[] | undefined;
  #tagNames = "";

  constructor(private bench: Bench) {
    this.player = new Player(bench);
    this.#moves = new Moves(byId("moves"), (step) => bench.go(step));
    byId("nags").append(...NAGS.map((nag) => makeButton("", () => this.#toggle(nag), nagSign(nag) ?? "")));
    onClicks({ promote: () => bench.change("promote"), remove: () => bench.change("remove"), "remove-record": () => this.#removeRecord() });
    this.#comment.addEventListener("input", () => this.#annotate());
    this.#comment.addEventListener("blur", () => (this.#commands = undefined));
    byId("type-move").addEventListener("submit", (event) => {
      event.preventDefault();
      const typed = byId<HTMLInputElement>("typed");
      if (this.player.playTyped(typed.value.trim())) typed.value = "";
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
      comment: shown?.step.comments.join(" "),
      inCheck: shown && state && state !== STATES.stalemate ? (isBlacksTurn(shown.tree, shown.step) ? "black" : "white") : undefined,
      hands: this.player,
      moves: shown,
      caption: shown?.tree.body.start ? momentOf(shown.tree, shown.step, state ? say(state[0], state[1]) : undefined) : none,
      go: (step) => bench.go(step),
      undo: () => bench.editor.undo(),
      redo: () => bench.editor.redo(),
    };
  }

  get exhibit(): Exhibit {
    const { shown, file, place } = this.bench;
    const { title = "", details = "", problem, tags = [] } = shown?.listed.summary ?? {};
    // A teaching diagram or a fairy problem can be drawn, though it cannot be played.
    const fen = shown?.position?.fen ?? (shown?.tree.body.start ? tags.find(([name]) => name.toUpperCase() === "FEN")?.[1] : undefined);
    return {
      stem: stemOf(file.name),
      fen,
      comment: shown?.step.comments.join(" ") ?? "",
      caption: problem && !shown?.step.parent ? [title, details, `${stipulationOf(problem)} ${problem.twin}`.trim()] : ["", "", ""],
      record: shown?.opened.text,
      path: place.path,
      position: recordOf({ ...rulesOf(tags), SetUp: "1", FEN: fen ?? "" }),
    };
  }

  draw(): void {
    const { shown, isPgn } = this.bench;
    const obstacle = shown ? this.player.obstacle() : say("This file holds no record. Add one under New.", "В файле нет записей. Добавьте партию кнопкой «Создать».");
    byId("obstacle").hidden = !obstacle;
    byId("obstacle-text").textContent = obstacle;
    byId("to-pgn").hidden = isPgn;
    byId("to-text").hidden = !isPgn || !shown;
    byId("tools").hidden = byId("add-tag").hidden = Boolean(obstacle);
    byId<HTMLFieldSetElement>("tag-rows").disabled = Boolean(obstacle);
    byId("tags").hidden = !shown;
    byId("remove-record").hidden = !isPgn;
    byId("solve-record").hidden = !shown?.position || !shown.listed.summary.problem;
    byId("welcome").hidden = Boolean(obstacle || shown?.tree.moves.length || shown?.listed.summary.problem);
    byId("heading").replaceChildren(...(shown ? headingOf(shown.listed.summary, nameOf(shown.listed.summary, shown.index + 1)) : []));
    if (!shown) return this.#moves.clear();
    const { listed, tree, step } = shown;
    this.#moves.show(listed.summary, tree, step);
    if (document.activeElement !== this.#comment) this.#comment.value = wordsOf(step.comments.join(" ")).join("\n\n");
    byId<HTMLButtonElement>("promote").disabled = lineTo(step).every(({ line }) => line === 0);
    byId<HTMLButtonElement>("remove").disabled = !step.parent;
    byId("nags").querySelectorAll("button").forEach((button, index) => {
      const nag = NAGS[index] ?? 0;
      [button.disabled, button.title] = [!step.parent, nagMeaning(nag)];
      button.setAttribute("aria-pressed", String(step.nags.includes(nag)));
    });
    this.#drawTags(listed.summary.tags);
  }

  /** The field has the comment's words. Its clock and its arrows stay as they are. */
  #annotate(): void {
    const field = this.#comment;
    // A brace would end the comment.
    for (const { 0: brace, index } of field.value.matchAll(/[{}]/g)) field.setRangeText(brace === "{" ? "(" : ")", index, index + 1, "end");
    const kept = this.#commands ??= commandsOf(this.bench.shown?.step.comments.join(" ") ?? "");
    this.bench.change({ comment: [...kept, field.value.trim()].join(" ").trim() }, true);
  }

  /** What stands before its tags may be the file's own heading, and stays. */
  #removeRecord(): void {
    this.bench.settle();
    if (!this.bench.shown) return;
    const { listed: { range }, opened } = this.bench.shown;
    this.bench.edit([[[range[0] + Math.max(0, opened.text.search(/^\[/m)), range[1]], ""]]);
    tell(say("The record is deleted. Undo brings it back.", "Запись удалена. Её вернёт кнопка «Отменить»."), true);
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
      const value = tags[index]?.[1] ?? "";
      if (field !== document.activeElement) field.value = value === ROSTER.get(field.name)?.[0] ? "" : value;
    });
  }

  #tagRow(name: string): HTMLElement {
    const field = name === "Result" ? make("select", "", ...RESULTS.map((result) => new Option(result))) : make("input", "");
    const [unknown = "", russian = name] = ROSTER.get(name) ?? [];
    Object.assign(field, { name, placeholder: unknown });
    field.addEventListener("change", () => this.bench.change({ tag: [name, field.value || unknown] }));
    const remove = makeButton("", () => this.bench.change({ tag: [name, null] }), "×");
    remove.setAttribute("aria-label", `${say("Remove the tag", "Удалить тег")} ${name}`);
    return make("div", "row", make("label", "", make("span", "", say(name, russian)), field), remove);
  }
}
