// Files, diagrams, pages and links made of the open file.

import { byId, onClicks } from "../shared/dom";
import { say } from "../shared/language";
import { Background } from "./background";
import type { Bench } from "./bench";
import { download, tell } from "./dialogs";
import { pack } from "./packing";
import type { Table } from "./table";
import { recordOf, rulesOf } from "./templates";

/** A PNG has this many pixels for each of the SVG's, which is enough for print. */
const PNG_SCALE = 3;

const LANGUAGES = "en ru cs da de el es et fi fr hu is it nl no pl pt ro sv tr uk".split(" ");

const valueOf = (id: string) => byId<HTMLInputElement>(id).value;

export function stemOf(name: string): string {
  return name.replace(/\.[^.]*$/, "");
}

export class PublishPane {
  readonly #writer: Background;

  constructor(private bench: Bench, private table: Table) {
    this.#writer = new Background(bench.module, byId("publishing"), ["Proving the problems…", "Проверка задач…"]);
    const ownName = (code: string) => new Intl.DisplayNames(code, { type: "language" }).of(code);
    byId("letters").append(...LANGUAGES.map((code) => new Option(ownName(code), code)));
    byId("format").addEventListener("change", () => this.draw());
    onClicks({
      save: () => this.save(),
      convert: () => this.#convert(),
      svg: () => download(`${this.#stem}.svg`, this.#diagram(), "image/svg+xml"),
      png: () => this.#png(),
      page: () => this.#page(false),
      booklet: () => this.#page(true),
      "link-game": () => this.#link(bench.shown?.opened.text ?? "", `&at=${bench.place.path.join(".")}`),
      "link-position": () => this.#link(this.#position(), ""),
    });
  }

  get #stem(): string {
    return stemOf(this.bench.file.name);
  }

  draw(): void {
    const { shown, records } = this.bench;
    const disable = (ids: string[], isOff: boolean) => ids.forEach((id) => (byId<HTMLButtonElement>(id).disabled = isOff));
    disable(["svg", "png", "link-position"], !shown?.position);
    disable(["page", "link-game", "convert"], !shown);
    disable(["booklet"], !records.some(({ summary }) => summary.problem));
    disable(["notation", "letters"], !["pgn", "txt"].includes(valueOf("format")));
    byId("link").hidden = true;
  }

  /** The text as it stands. */
  save(): void {
    const { file, editor } = this.bench;
    download(file.name, editor.text.replaceAll("\n", file.lineEnd), "application/octet-stream");
  }

  #convert(): void {
    const format = valueOf("format");
    const { text, refused } = this.bench.engine.call("write", { format, notation: valueOf("notation"), letters: valueOf("letters") });
    const left = refused.slice(0, 3).map(([number, why]) => `№${number ?? "?"}: ${why}`).join("; ");
    const verbatim = this.bench.records.filter(({ summary }) => summary.status !== "valid").length;
    if (refused.length) tell(`${say("Records that could not be written", "Не удалось записать")}: ${refused.length}. ${left}`);
    else if (verbatim) tell(say(`Records that have an error or were not checked, and so are not normalised: ${verbatim}.`, `Записи с ошибками и непроверенные не приведены к стандартному виду: ${verbatim}.`));
    if (text) download(`${this.#stem}.${format}`, text, "application/octet-stream");
  }

  #diagram(): string {
    const { table, bench } = this;
    const { position, step, listed } = bench.shown ?? {};
    const { title = "", details = "", problem } = listed?.summary ?? {};
    return bench.engine.call("diagram", {
      fen: position?.fen ?? "",
      marked: table.marked,
      comment: step?.comments.join(" ") ?? "",
      caption: problem && !step?.parent ? [title, details, problem.stipulation] : ["", "", ""],
      flip: table.flipped,
    });
  }

  async #png(): Promise<void> {
    const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(this.#diagram())}` });
    await image.decode();
    const canvas = new OffscreenCanvas(image.naturalWidth * PNG_SCALE, image.naturalHeight * PNG_SCALE);
    canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
    download(`${this.#stem}.png`, await canvas.convertToBlob(), "image/png");
  }

  async #page(problemsOnly: boolean): Promise<void> {
    const [title, errorsOnly] = [this.#stem, byId<HTMLInputElement>("errors-only").checked];
    const html = await this.#writer.call("page", { title, flip: this.table.flipped, errorsOnly, problemsOnly }, this.bench.editor.text);
    if (html) download(`${title}${problemsOnly ? say(" booklet", " буклет") : ""}.html`, html, "text/html");
  }

  #position(): string {
    const { listed, position } = this.bench.shown ?? {};
    return recordOf({ ...rulesOf(listed?.summary.tags ?? []), SetUp: "1", FEN: position?.fen ?? "" });
  }

  async #link(record: string, rest: string): Promise<void> {
    const link = byId<HTMLInputElement>("link");
    [link.value, link.hidden] = [new URL(`#record=${await pack(record)}${rest}`, location.href).href, false];
    link.select();
    // Without the clipboard, the link is there to be copied by hand.
    await navigator.clipboard?.writeText(link.value).then(() => tell(say("The link is copied", "Ссылка скопирована"), true), () => {});
  }
}
