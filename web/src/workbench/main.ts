// The workbench. Starts the engine, and ties the tabs, the keys and the buttons to the panes.

import { addControls, updateControls } from "../shared/controls";
import { byId, keyOf, onClicks } from "../shared/dom";
import { nameOf, stateName, statesOf } from "../shared/labels";
import { say, startLanguages } from "../shared/language";
import { writeLegend } from "../shared/legend";
import { WAYS } from "../shared/tree";
import { Bench } from "./bench";
import { ComposePane } from "./compose-pane";
import { messageOf, tell } from "./dialogs";
import { Engine } from "./engine";
import { Files } from "./files";
import { GamePane } from "./game-pane";
import { fromBase64, unpack } from "./packing";
import { hint } from "./play";
import { PublishPane } from "./publish-pane";
import { Table } from "./table";
import { TextPane } from "./text-pane";

const TABS = ["record", "text", "compose", "publish"] as const;
type Tab = (typeof TABS)[number];

/** Fills a menu, unless it has these options already. */
function offer(menu: HTMLSelectElement, options: [value: string, label: string][], chosen: string): void {
  const isSame = menu.length === options.length && options.every(([value, label], at) => menu.options[at]?.value === value && menu.options[at].textContent === label);
  if (!isSame) {
    menu.replaceChildren();
    for (const [value, label] of options) menu.add(new Option(label, value));
  }
  menu.value = chosen;
}

class Workbench {
  #tab: Tab = "record";
  readonly #table = new Table();
  readonly #panes;
  readonly files;
  #drawnMen = "";

  constructor(private bench: Bench) {
    this.#panes = {
      record: new GamePane(bench),
      text: new TextPane(bench),
      compose: new ComposePane(bench, () => this.draw()),
      publish: new PublishPane(bench, this.#table),
    };
    this.files = new Files(bench, () => this.#turnTo(this.#tab === "text" ? "text" : "record"));
    bench.onChange = () => this.draw();
    addControls((key) => this.#step(key));
    onClicks({
      ...Object.fromEntries(TABS.map((tab) => [`tab-${tab}`, () => this.#turnTo(tab)])),
      flip: () => this.#flip(),
      undo: () => this.#subject.undo(),
      redo: () => this.#subject.redo(),
      previous: () => this.#neighbour(-1),
      next: () => this.#neighbour(1),
      "play-from": () => this.files.add(this.#panes.compose.game),
      "save-unkept": () => this.#panes.publish.save(),
      "open-help": () => this.#help(),
      "close-help": () => byId<HTMLDialogElement>("help").close(),
    });
    byId("records").addEventListener("change", () => bench.select(Number(byId<HTMLSelectElement>("records").value)));
    document.addEventListener("keydown", (event) => this.#press(event) && event.preventDefault());
  }

  get #subject() {
    return (this.#tab === "compose" ? this.#panes.compose : this.#panes.record).subject;
  }

  draw(): void {
    const { picture, hands, moves, caption, canUndo, canRedo } = this.#subject;
    // A hint speaks of one position.
    if (this.#drawnMen !== (this.#drawnMen = say("en", "ru") + picture?.men)) hint();
    this.#table.show(picture, hands);
    updateControls(moves?.step);
    byId("now").textContent = caption;
    byId("castlings").replaceChildren(...(this.#tab === "compose" ? [] : this.#panes.record.player.castlings()));
    byId("undo").setAttribute("aria-disabled", String(!canUndo));
    byId("redo").setAttribute("aria-disabled", String(!canRedo));
    this.#drawMenus();
    this.#panes.text.draw();
    this.#panes[this.#tab].draw();
  }

  #drawMenus(): void {
    const { shelf, key, records, shown } = this.bench;
    offer(byId("files"), [...shelf.files].map(([key, { name }]) => [key, name]), key);
    const options = records.map(({ summary }, index): [string, string] => {
      const name = summary.title || summary.details ? `${index + 1}. ${summary.title || summary.details}` : nameOf(summary, index + 1);
      return [String(index), [name, summary.problem?.stipulation ?? summary.result, ...statesOf(summary).map(stateName)].filter(Boolean).join(" · ")];
    });
    offer(byId("records"), options, String(shown?.index));
    byId("finder").hidden = records.length < 2 || this.#tab === "compose";
  }

  #turnTo(tab: Tab): void {
    document.body.dataset.tab = this.#tab = tab;
    for (const other of TABS) {
      byId(other).hidden = other !== tab;
      byId(`tab-${other}`).setAttribute("aria-pressed", String(other === tab));
    }
    this.draw();
    if (tab === "text") this.bench.editor.moveCursor(this.bench.editor.cursor);
  }

  #step(key: string): boolean {
    const { moves, go } = this.#subject;
    const step = moves && WAYS[key]?.(moves.step);
    if (step) go(step);
    return Boolean(step);
  }

  #neighbour(offset: number): void {
    const index = (this.bench.shown?.index ?? 0) + offset;
    if (this.bench.records[index]) this.bench.select(index);
  }

  #flip(): void {
    this.#table.flipped = !this.#table.flipped;
    this.draw();
  }

  #help(): void {
    byId("pieces").replaceChildren(writeLegend());
    byId("rules").replaceChildren(byId<HTMLTemplateElement>(say("rules-en", "rules-ru")).content.cloneNode(true));
    byId<HTMLDialogElement>("help").showModal();
  }

  /** Does what a key asks for, and says whether it was one of the workbench's. */
  #press(event: KeyboardEvent): boolean {
    const [key, isCommand] = [keyOf(event), event.ctrlKey || event.metaKey];
    const isTyping = event.target instanceof Element && event.target.closest("input, textarea, select, .cm-editor");
    const commands: Record<string, () => unknown> = {
      s: () => this.#panes.publish.save(),
      o: () => byId("open").click(),
      ...(!isTyping && { z: event.shiftKey ? this.#subject.redo : this.#subject.undo, y: this.#subject.redo }),
    };
    const letters: Record<string, () => unknown> = {
      f: () => this.#flip(),
      p: () => this.#neighbour(-1),
      n: () => this.#neighbour(1),
      "?": () => this.#help(),
    };
    if (event.altKey || document.querySelector("dialog[open]") || (isTyping && !isCommand)) return false;
    const action = (isCommand ? commands : letters)[key];
    action?.();
    return Boolean(action) || (!isCommand && this.#step(key));
  }
}

async function start(): Promise<void> {
  let redraw = () => {};
  startLanguages(() => redraw());
  const module = await WebAssembly.compile(await unpack(fromBase64(byId("engine").textContent)));
  const bench = new Bench(await Engine.start(module), module);
  const workbench = new Workbench(bench);
  redraw = () => {
    bench.editor.translate();
    workbench.draw();
  };
  try {
    await workbench.files.followLink();
    if (!bench.key && !bench.resume()) workbench.files.startAnew();
  } finally {
    document.body.dataset.ready = "true";
  }
}

// Whatever the engine refuses, and whatever goes wrong, is said aloud.
const report = (event: Event, fault: unknown) => {
  event.preventDefault();
  tell(`${say("That could not be done", "Не удалось")}: ${messageOf(fault)}`);
};
window.addEventListener("error", (event) => event.error && report(event, event.error));
window.addEventListener("unhandledrejection", (event) => report(event, event.reason));
void start();
