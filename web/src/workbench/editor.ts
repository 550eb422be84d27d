// The file's text in CodeMirror. Every change, from the board too, is made here and can be undone.

import { defaultKeymap, history, historyKeymap, isolateHistory, redo, redoDepth, undo, undoDepth } from "@codemirror/commands";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { Annotation, Compartment, EditorState, type Extension, Transaction } from "@codemirror/state";
import { Decoration, EditorView, highlightActiveLine, highlightSpecialChars, keymap, lineNumbers, MatchDecorator, ViewPlugin } from "@codemirror/view";
import { isRussian, say } from "../shared/language";
import type { Found, Range } from "./engine";

/** Marks what the workbench did itself, and need not be told of. */
const own = Annotation.define<true>();
const words = new Compartment();

const RUSSIAN = {
  Find: "Найти", Replace: "Замена", next: "далее", previous: "назад", all: "все", "match case": "регистр",
  regexp: "шаблон", "by word": "слово целиком", replace: "заменить", "replace all": "заменить все", close: "закрыть",
};

// Only a tint for the eye: it is the engine that reads the text.
const tints = new MatchDecorator({
  regexp: /(^\[.*\]$)|(\{[^}]*\}?|^[^{]*\}|^%.*)|\b\d+\.+/g,
  decoration: ([, tag, comment]) => Decoration.mark({ class: tag ? "tint-tag" : comment ? "tint-comment" : "tint-number" }),
});
const tinting = ViewPlugin.define(
  (view) => ({
    marks: tints.createDeco(view),
    update(update) {
      this.marks = tints.updateDeco(update, this.marks);
    },
  }),
  { decorations: ({ marks }) => marks },
);

function translated(): Extension {
  const label = EditorView.contentAttributes.of({ "aria-label": say("The file's text", "Текст файла") });
  return [label, EditorState.phrases.of(isRussian ? RUSSIAN : {})];
}

export class Editor {
  readonly #view: EditorView;

  /** `onChange` is told when the user has changed the text or moved the cursor. */
  constructor(parent: HTMLElement, private onChange: (hasEdited: boolean) => void) {
    this.#view = new EditorView({ parent });
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  get cursor(): number {
    return this.#view.state.selection.main.head;
  }

  get history(): { canUndo: boolean; canRedo: boolean } {
    return { canUndo: undoDepth(this.#view.state) > 0, canRedo: redoDepth(this.#view.state) > 0 };
  }

  /** Starts afresh with another file's text. */
  load(doc: string, cursor: number): void {
    const listener = EditorView.updateListener.of(({ docChanged, selectionSet, transactions }) => {
      if ((docChanged || selectionSet) && !transactions.some((one) => one.annotation(own))) this.onChange(docChanged);
    });
    const extensions = [
      history({ minDepth: 1000 }), lineNumbers(), lintGutter(), highlightActiveLine(), highlightSpecialChars(), search(), tinting,
      keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap]), EditorView.lineWrapping, listener, words.of(translated()),
      // A file that is dropped is opened, and not put into the text.
      EditorView.domEventHandlers({ drop: ({ dataTransfer }) => Boolean(dataTransfer?.files.length) }),
    ];
    this.#view.setState(EditorState.create({ doc, selection: { anchor: Math.min(cursor, doc.length) }, extensions }));
  }

  /** Makes edits as one step of the history, or with `joins` as part of the last one if that was just now. */
  edit(edits: [Range, string][], joins = false): void {
    const changes = edits.map(([[from, to], insert]) => {
      // Only what differs is replaced, so that the cursor and the scroll keep their places.
      const old = this.#view.state.sliceDoc(from, to);
      const most = Math.min(old.length, insert.length);
      let [head, tail] = [0, 0];
      while (head < most && old[head] === insert[head]) head++;
      while (head + tail < most && old.at(-1 - tail) === insert.at(-1 - tail)) tail++;
      return { from: from + head, to: to - tail, insert: insert.slice(head, insert.length - tail) };
    });
    this.#view.dispatch({ changes, annotations: joins ? [own.of(true)] : [own.of(true), isolateHistory.of("full")] });
  }

  moveCursor(anchor: number, head = anchor): void {
    const effects = EditorView.scrollIntoView(head, { y: "nearest", yMargin: 20 });
    this.#view.dispatch({ selection: { anchor, head }, effects, annotations: [own.of(true), Transaction.addToHistory.of(false)] });
  }

  mark(all: Found[], write: (found: Found) => Node): void {
    const { state } = this.#view;
    const marks = all.map((found) => ({
      from: Math.min(found.range[0], state.doc.length),
      to: Math.min(found.range[1], state.doc.length),
      severity: found.severity === "note" ? ("info" as const) : found.severity,
      message: found.message,
      renderMessage: () => write(found),
    }));
    this.#view.dispatch(setDiagnostics(state, marks));
  }

  translate(): void {
    this.#view.dispatch({ effects: words.reconfigure(translated()) });
  }

  focus(): void {
    this.#view.focus();
  }

  undo(): void {
    undo(this.#view);
  }

  redo(): void {
    redo(this.#view);
  }
}
