// The workbench. Starts the engine, and ties the tabs, the keys and the buttons to the panes.

import { addControls, updateControls } from "../shared/controls";
import { byId, keyOf, onClicks } from "../shared/dom";
import { nameOf, stateName, statesOf, stipulationOf } from "../shared/labels";
import { say, startLanguages } from "../shared/language";
import { writeLegend } from "../shared/legend";
import { WAYS } from "../shared/tree";
import { Bench } from "./bench";
import { ComposePane } from "./compose-pane";
import { dismiss, tell } from "./dialogs";
import { Engine } from "./engine";
import { messageOf } from "./faults";
import { Files } from "./files";
import { GamePane } from "./game-pane";
import { fromBase64, unpack } from "./packing";
import { hint } from "./play";
import { PublishPane } from "./publish-pane";
import { keep, recall } from "./shelf";
import { Table } from "./table";
import { TextPane } from "./text-pane";

const TABS = ["record", "text", "compose", "publish"] as const;
type Tab = (typeof TABS)[number];
const VIEW = "das.view";

/** Fills a menu. Only the options that differ are touched, since a thousand new ones would hold up typing. */
function offer(menu: HTMLSelectElement, options: [value: string, label: string][], chosen: string): void {
  const had = [...menu.options];
  const added = document.createDocumentFragment();
  options.forEach(([value, label], at) => {
    const option = had[at] ?? added.appendChild(new Option());
    if (option.textContent !== label) option.textContent = label;
    if (option.getAttribute("value") !== value) option.value = value;
  });
  if (had.length > options.length) menu.replaceChildren(...had.slice(0, options.length));
  menu.append(added);
  if (menu.value !== chosen) menu.value = chosen;
}

class Workbench {
  #tab: Tab = "record";
  /** Whether the board has the problem being composed. It keeps that under Publish. */
  #hasDraft = false;
  readonly #table = new Table();
  readonly #panes;
  readonly files;
  #drawnMen = "";

  constructor(private bench: Bench) {
    this.#panes = {
      record: new GamePane(bench),
      text: new TextPane(bench),
      compose: new ComposePane(bench, this.#table, () => this.draw()),
      publish: new PublishPane(bench, this.#table, () => this.#owner.exhibit),
    };
    const onOpen = (isBlank?: boolean) => {
      this.#turnTo(isBlank || this.#tab === "text" ? "text" : "record");
      if (isBlank) bench.editor.focus();
    };
    this.files = new Files(bench, onOpen, (text) => this.#tab === "compose" && this.#panes.compose.paste(text));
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
      "to-text": () => this.#toFault(),
      "solve-record": () => {
        this.#turnTo("compose");
        return this.#panes.compose.solveRecord();
      },
      "open-help": () => this.#help(),
      "close-help": () => byId<HTMLDialogElement>("help").close(),
    });
    byId("records").addEventListener("change", () => bench.select(Number(byId<HTMLSelectElement>("records").value)));
    document.addEventListener("pointerdown", ({ target }) => target instanceof Node && !byId("notice").contains(target) && dismiss(), true);
    document.addEventListener("keydown", (event) => this.#press(event) && event.preventDefault());
  }

  get #owner(): ComposePane | GamePane {
    return this.#hasDraft ? this.#panes.compose : this.#panes.record;
  }

  get #subject() {
    const { subject } = this.#owner;
    return this.#hasDraft && this.#tab === "publish" ? { ...subject, hands: undefined, moves: undefined, caption: "" } : subject;
  }

  /** Turns to the tab of the last visit. */
  resume(): void {
    const { tab } = recall<{ tab: string }>(VIEW);
    this.#turnTo(TABS.find((own) => own === tab) ?? "record");
  }

  draw(): void {
    const subject = this.#subject;
    const { picture, hands, moves, caption, canUndo, canRedo } = subject;
    // A hint speaks of one position.
    if (this.#drawnMen !== (this.#drawnMen = say("en", "ru") + picture?.men)) hint();
    this.#table.show(subject, hands);
    updateControls(moves?.step);
    byId("now").textContent = caption;
    byId("castlings").replaceChildren(...(this.#hasDraft ? [] : this.#panes.record.player.castlings()));
    byId("undo").setAttribute("aria-disabled", String(!canUndo));
    byId("redo").setAttribute("aria-disabled", String(!canRedo));
    byId("of-draft").hidden = !this.#hasDraft;
    this.#drawMenus();
    this.#panes.text.draw();
    this.#panes[this.#tab].draw();
  }

  #drawMenus(): void {
    const { shelf, key, records, shown } = this.bench;
    offer(byId("files"), [...shelf.files].map(([key, { name }]) => [key, name]), key);
    const options = records.map(({ summary }, index): [string, string] => {
      const name = summary.title || summary.details ? `${index + 1}. ${summary.title || summary.details}` : nameOf(summary, index + 1);
      return [String(index), [name, summary.problem ? stipulationOf(summary.problem) : summary.result, summary.problem?.twin, ...statesOf(summary).map(stateName)].filter(Boolean).join(" · ")];
    });
    offer(byId("records"), options, String(shown?.index));
    byId("finder").hidden = records.length < 2 || this.#hasDraft;
  }

  #turnTo(tab: Tab): void {
    const { compose } = this.#panes;
    this.#hasDraft = tab === "compose" || (tab === "publish" && this.#hasDraft && !compose.isEmpty);
    document.body.dataset.tab = this.#tab = tab;
    keep(VIEW, { tab });
    for (const other of TABS) {
      byId(other).hidden = other !== tab;
      byId(`tab-${other}`).setAttribute("aria-pressed", String(other === tab));
    }
    if (tab === "publish") compose.rewind();
    else this.draw();
    if (tab === "text") this.bench.editor.moveCursor(this.bench.editor.cursor);
  }

  #toFault(): void {
    const { index = 0, listed } = this.bench.shown ?? {};
    const found = listed?.diagnostics.find(({ severity }) => severity === listed.summary.worst);
    this.#turnTo("text");
    if (found) this.bench.point(index, found.range);
    this.bench.editor.focus();
  }

  #step(key: string): boolean {
    const { moves, go } = this.#subject;
    const step = moves && WAYS[key]?.(moves.step);
    if (step) go(step);
    return Boolean(step);
  }

  #neighbour(offset: number): void {
    const index = (this.bench.shown?.index ?? 0) + offset;
    if (this.bench.records[index] && !this.#hasDraft) this.bench.select(index);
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
    if (bench.key) return;
    if (!bench.resume()) workbench.files.startAnew();
    workbench.resume();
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
