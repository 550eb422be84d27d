// The ways in which records come in. Each makes a file of its own, so none replaces any work.

import { Decompress } from "fzstd";
import exampleGames from "../../../samples/games/das.pgn";
import exampleProblems from "../../../samples/problems/das.pgn";
import { byId, onClicks } from "../shared/dom";
import { say } from "../shared/language";
import type { Bench } from "./bench";
import { choose, dismiss, tell } from "./dialogs";
import { Fault } from "./engine";
import { messageOf, russianOf } from "./faults";
import { fromBase64, refuseLarge, unpack } from "./packing";
import { stemOf } from "./publish-pane";
import { VERSION } from "./shelf";
import { ownLetters, recordOf, SLIDE, type Tags } from "./templates";

/** Every record of the open file is held in memory, at some twenty times the size of its text. */
const LARGEST = 20_000_000;
/** A file of more bytes, packed or not, may take a moment to open. */
const SLOW = 100_000;

function whyUnread(fault: unknown): string {
  const isLarge = fault instanceof Fault && fault.reason === "TooLarge";
  const english = isLarge ? "it has more than 20 MB of text; the das command reads any size" : messageOf(fault);
  return say(english, russianOf(fault)?.replace(/^./, (first) => first.toLowerCase()) ?? `он повреждён или не содержит текста (${english})`);
}

/** The engine's zstd is C code, which does not come to the browser. */
async function withoutZstd(bytes: Uint8Array): Promise<Uint8Array> {
  if (bytes.length < 4 || new DataView(bytes.buffer).getUint32(0) !== 0x28b52ffd) return bytes;
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let length = 0;
  new Decompress((chunk) => {
    refuseLarge((length += chunk.length), LARGEST);
    chunks.push(chunk.slice());
  }).push(bytes, true);
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

/** An orthodox game has English letters, which other programs need. */
function newGame(tags: Tags): string {
  const now = new Date();
  const today = [now.getFullYear(), now.getMonth() + 1, now.getDate()].map((part) => String(part).padStart(2, "0"));
  return recordOf({ Date: today.join("."), ...tags, ...(tags.Variant && ownLetters()) });
}

export class Files {
  /** `onOpen` is told when a record has come in, or is to be typed. `takes` may claim a pasted text. */
  constructor(private bench: Bench, private onOpen: (isBlank?: boolean) => void, takes: (text: string) => boolean) {
    const picker = byId<HTMLInputElement>("picker");
    picker.addEventListener("change", async () => {
      await this.#openAll(picker.files);
      picker.value = "";
    });
    byId("files").addEventListener("change", () => bench.open(byId<HTMLSelectElement>("files").value));
    byId("file-name").addEventListener("change", () => bench.rename(byId<HTMLInputElement>("file-name").value.trim()));
    onClicks({ open: () => picker.click(), new: () => this.#offerNew(), discard: () => this.#discard(), "to-pgn": () => this.#copyAsPgn() });
    document.addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
    document.addEventListener("drop", (event) => {
      if (event.dataTransfer?.files.length) event.preventDefault();
      void this.#openAll(event.dataTransfer?.files);
    });
    document.addEventListener("paste", ({ target, clipboardData }) => {
      if (clipboardData?.files.length) return void this.#openAll(clipboardData.files);
      const text = clipboardData?.getData("text");
      const isTyping = target instanceof Element && target.closest("input, textarea, .cm-editor");
      if (text && !isTyping && !takes(text)) void this.#open(say("pasted.pgn", "вставка.pgn"), async () => new TextEncoder().encode(text));
    });
    window.addEventListener("hashchange", () => void this.followLink());
  }

  startAnew(tags: Tags = { Variant: "Das" }): void {
    this.bench.create(say("games.pgn", "партии.pgn"), newGame(tags));
  }

  /** Adds a game to the open file, or to a new one if that is not PGN. */
  add(game: string): void {
    if (this.bench.isPgn) this.bench.append(game);
    else this.bench.create(say("games.pgn", "партии.pgn"), game);
    this.onOpen();
  }

  /** Opens the record that the address holds, and takes it out of the address, lest a reload repeat that. */
  async followLink(): Promise<void> {
    const wanted = new URLSearchParams(location.hash.slice(1));
    const record = wanted.get("record");
    if (record === null) return;
    if (Number(wanted.get("version")) > VERSION) return tell(say("This link was made by a newer workbench, and needs one to open it.", "Эта ссылка сделана более новой мастерской, и открыть её можно только там."));
    history.replaceState(null, "", location.href.replace(/#.*/, ""));
    const read = async () => {
      try {
        return await unpack(fromBase64(record), LARGEST);
      } catch (fault) {
        throw fault instanceof Fault ? fault : new Fault("the link is damaged, or was not copied whole", "DamagedLink");
      }
    };
    if (await this.#open(say("link.pgn", "ссылка.pgn"), read)) this.bench.select(0, wanted.get("at")?.match(/\d+/g)?.map(Number));
  }

  async #openAll(files: FileList | null | undefined): Promise<void> {
    dismiss();
    for (const file of [...(files ?? [])]) {
      await this.#open(file.name, async () => {
        refuseLarge(file.size, LARGEST);
        return withoutZstd(new Uint8Array(await file.arrayBuffer()));
      });
    }
  }

  async #open(name: string, read: () => Promise<Uint8Array>): Promise<boolean> {
    let decoded;
    try {
      const bytes = await read();
      if (bytes.length > SLOW) {
        tell(say(`Opening “${name}”…`, `Открывается «${name}»…`), true);
        // The engine holds the page until it is done, so the message is given time to be painted.
        await new Promise((resolve) => setTimeout(resolve, 50));
      }
      decoded = this.bench.engine.call("decode", { most: LARGEST }, bytes);
    } catch (fault) {
      tell(say(`“${name}” could not be read, and nothing was changed: `, `Не удалось прочесть «${name}», ничего не изменено: `) + whyUnread(fault));
      return false;
    }
    const { texts } = decoded;
    const options = texts.map((text): [typeof text, string] => [text, text.name ?? name]);
    const chosen = texts.length === 1 ? texts[0] : await choose(say("Which file of the archive?", "Какой файл из архива открыть?"), options);
    if (!chosen) return false;
    const own = chosen.name?.replace(/.*\//, "") ?? name.replace(/\.(gz|bz2|xz|zst)$/i, "");
    this.bench.create(own, chosen.text, texts.length === 1 ? decoded.diagnostics : []);
    if (decoded.diagnostics.some(({ severity }) => severity === "error")) {
      tell(say("Some bytes of the file are no text, and are shown as �. Keep the original.", "Некоторые байты файла не читаются как текст и показаны как �. Сохраните исходный файл."));
    }
    this.onOpen();
    return true;
  }

  async #offerNew(): Promise<void> {
    const { bench } = this;
    const blank = () => bench.create(say("pasted.pgn", "вставка.pgn"), "");
    const action = await choose(say("New", "Создать"), [
      [() => this.add(newGame({ Variant: "Das" })), say("A game of Das chess", "Партия в дас-шахматы")],
      [() => this.add(newGame({})), say("A game of orthodox chess", "Партия в классические шахматы")],
      [() => this.add(newGame({ Variant: "Das", Rulings: SLIDE })), say("Das chess where riders slide (S5=slide)", "Дас-шахматы с дальним сходом седока (S5=slide)")],
      [() => this.startAnew(), say("A new file", "Новый файл")],
      [blank, say("An empty file, to type or paste into", "Пустой файл: набрать или вставить текст")],
      [() => bench.create(say("example games.pgn", "примеры партий.pgn"), exampleGames), say("Examples: constructed games", "Примеры: сочинённые партии")],
      [() => bench.create(say("example problems.pgn", "примеры задач.pgn"), exampleProblems), say("Examples: machine-made problems", "Примеры: задачи, найденные машиной")],
    ]);
    action?.();
    if (action) this.onOpen(action === blank);
  }

  async #discard(): Promise<void> {
    const { name } = this.bench.file;
    const question = say(`Remove “${name}” from this browser? That cannot be undone.`, `Удалить «${name}» из этого браузера? Отменить это будет нельзя.`);
    if (!(await choose(question, [[true, say("Remove it", "Удалить")]]))) return;
    this.bench.discard();
    if (!this.bench.resume()) this.startAnew();
  }

  #copyAsPgn(): void {
    const { text, refused } = this.bench.engine.call("write", { format: "pgn", notation: "san", letters: "" });
    this.bench.create(`${stemOf(this.bench.file.name)}.pgn`, text);
    if (refused.length) tell(`${say("Records that the copy lacks", "Записей, не попавших в копию")}: ${refused.length}. ${refused[0]?.[1]}`);
  }
}
