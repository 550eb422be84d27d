// Files and pages made of the open file, and diagrams and links made of what is on the board.

import { byId, onClicks } from "../shared/dom";
import { say } from "../shared/language";
import { Background } from "./background";
import type { Bench } from "./bench";
import { download, tell } from "./dialogs";
import { pack } from "./packing";
import { type File, VERSION } from "./shelf";
import type { Exhibit } from "./subject";
import type { Table } from "./table";

/** A PNG has this many pixels for each of the SVG's, which is enough for print. */
const PNG_SCALE = 3;

const LANGUAGES = "en ru cs da de el es et fi fr hu is it nl no pl pt ro sv tr uk".split(" ");

const valueOf = (id: string) => byId<HTMLInputElement>(id).value;

export function stemOf(name: string): string {
  return name.replace(/\.[^.]*$/, "");
}

function saveFile({ name, text, lineEnd }: File): void {
  download(name, text.replaceAll("\n", lineEnd), "application/octet-stream");
}

export class PublishPane {
  readonly #writer: Background;

  constructor(private bench: Bench, private table: Table, private exhibit: () => Exhibit) {
    this.#writer = new Background(bench.module, byId("publishing"), ["Proving the problems…", "Проверка задач…"]);
    const ownName = (code: string) => new Intl.DisplayNames(code, { type: "language" }).of(code);
    byId("letters").append(...LANGUAGES.map((code) => new Option(ownName(code), code)));
    byId("format").addEventListener("change", () => this.draw());
    onClicks({
      save: () => this.save(),
      "save-unkept": () => this.#saveUnkept(),
      convert: () => this.#convert(),
      svg: () => download(`${exhibit().stem}.svg`, this.#diagram(), "image/svg+xml"),
      png: () => this.#png(),
      page: () => this.#page(false),
      booklet: () => this.#page(true),
      "link-game": () => this.#link(exhibit().record ?? "", exhibit().path),
      "link-position": () => this.#link(exhibit().position, []),
    });
  }

  get #stem(): string {
    return stemOf(this.bench.file.name);
  }

  draw(): void {
    const [{ shown, records, file }, { fen, record }] = [this.bench, this.exhibit()];
    const disable = (ids: string[], isOff: boolean) => ids.forEach((id) => (byId<HTMLButtonElement>(id).disabled = isOff));
    disable(["svg", "png", "link-position"], !fen);
    disable(["link-game"], !record);
    disable(["page", "convert"], !shown);
    disable(["booklet"], !records.some(({ summary }) => summary.problem));
    disable(["notation", "letters"], !["pgn", "txt"].includes(valueOf("format")));
    byId("link").hidden = true;
    byId<HTMLInputElement>("file-name").value = file.name;
  }

  /** The text as it stands. */
  save(): void {
    saveFile({ ...this.bench.file, text: this.bench.editor.text });
  }

  #saveUnkept(): void {
    this.bench.store();
    const { unkept } = this.bench.shelf;
    if (unkept.length) unkept.forEach(saveFile);
    else this.save();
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
    const [{ marked, flipped }, { fen = "", comment, caption }] = [this.table, this.exhibit()];
    return this.bench.engine.call("diagram", { fen, marked, comment, caption, flip: flipped });
  }

  async #png(): Promise<void> {
    const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(this.#diagram())}` });
    await image.decode();
    const canvas = new OffscreenCanvas(image.naturalWidth * PNG_SCALE, image.naturalHeight * PNG_SCALE);
    canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
    download(`${this.exhibit().stem}.png`, await canvas.convertToBlob(), "image/png");
  }

  async #page(problemsOnly: boolean): Promise<void> {
    const [title, errorsOnly] = [this.#stem, byId<HTMLInputElement>("errors-only").checked];
    const html = await this.#writer.call("page", { title, flip: this.table.flipped, errorsOnly, problemsOnly }, this.bench.editor.text);
    if (html) download(`${title}${problemsOnly ? say(" booklet", " буклет") : ""}.html`, html, "text/html");
  }

  async #link(record: string, path: number[]): Promise<void> {
    const rest = path.length ? `&at=${path.join(".")}` : "";
    const link = byId<HTMLInputElement>("link");
    [link.value, link.hidden] = [new URL(`#version=${VERSION}&record=${await pack(record)}${rest}`, location.href).href, false];
    link.select();
    // Without the clipboard, the link is there to be copied by hand.
    await navigator.clipboard?.writeText(link.value).then(() => tell(say("The link is copied", "Ссылка скопирована"), true), () => {});
  }
}
