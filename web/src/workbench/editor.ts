// The file's text in CodeMirror. Every change, from the board too, is made here and can be undone.

import { defaultKeymap, history, historyKeymap, isolateHistory, redo, redoDepth, undo, undoDepth } from "@codemirror/commands";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { Annotation, type ChangeDesc, Compartment, EditorState, type Extension, Transaction } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, highlightActiveLine, highlightSpecialChars, keymap, lineNumbers, ViewPlugin } from "@codemirror/view";
import { isRussian, say } from "../shared/language";
import type { Found, Range } from "./engine";

/** Marks what the workbench did itself, and need not be told of. */
const own = Annotation.define<true>();
const words = new Compartment();

const RUSSIAN = {
  Find: "Найти", Replace: "Замена", next: "далее", previous: "назад", all: "все", "match case": "регистр",
  regexp: "шаблон", "by word": "слово целиком", replace: "заменить", "replace all": "заменить все", close: "закрыть",
};

/** A comment that starts further back than this above the screen is not tinted. */
const LOOK_BACK = 10_000;

/** Only a tint for the eye: it is the engine that reads the text. */
function tint({ state, viewport }: EditorView): DecorationSet {
  const from = state.doc.lineAt(Math.max(0, viewport.from - LOOK_BACK)).from;
  const found = state.sliceDoc(from, viewport.to).matchAll(/(^\[.*\]$)|(\{[^}]*\}?|^%.*)|\b\d+\.+/gm);
  const marks = [...found].map(({ 0: all, 1: tag, 2: comment, index }) =>
    Decoration.mark({ class: tag ? "tint-tag" : comment ? "tint-comment" : "tint-number" }).range(from + index, from + index + all.length),
  );
  return Decoration.set(marks);
}

const tinting = ViewPlugin.define(
  (view) => ({
    marks: tint(view),
    update({ docChanged, viewportChanged }) {
      if (docChanged || viewportChanged) this.marks = tint(view);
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
  #untaken: ChangeDesc | undefined;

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

  /** All that has changed since this was last asked: a range of the text as it was, and what stands there now. */
  takeEdit(): [Range, string] {
    const spans: [old: Range, now: Range][] = [];
    this.#untaken?.iterChangedRanges((from, to, start, end) => spans.push([[from, to], [start, end]]));
    this.#untaken = undefined;
    const [first, last] = [spans[0], spans.at(-1)];
    return first && last ? [[first[0][0], last[0][1]], this.#view.state.sliceDoc(first[1][0], last[1][1])] : [[0, 0], ""];
  }

  /** Starts afresh with another file's text. */
  load(doc: string, cursor: number): void {
    const listener = EditorView.updateListener.of(({ changes, docChanged, selectionSet, transactions }) => {
      if (docChanged) this.#untaken = this.#untaken?.composeDesc(changes) ?? changes;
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
