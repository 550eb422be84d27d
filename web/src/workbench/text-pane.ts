// The file's diagnostics, in its text and in a list, with their fixes.

import { writeDiagnostic } from "../shared/diagnostic";
import { byId, make, makeButton, onClicks } from "../shared/dom";
import { count, say } from "../shared/language";
import type { Bench } from "./bench";
import type { Found, Listed } from "./engine";

/** The list grows by this many, so that a faulty archive is as quick to type in as a clean one. */
const ROWS_AT_ONCE = 30;

export class TextPane {
  #rows = ROWS_AT_ONCE;
  #drawn: { records: Listed[]; language: string } | undefined;

  constructor(private bench: Bench) {
    onClicks({
      "fix-all"() {
        bench.settle();
        bench.edit([[[0, bench.editor.text.length], bench.engine.call("fix", {})]]);
      },
      "more-faults": () => {
        this.#rows *= 4;
        this.#drawList();
      },
    });
  }

  /** Also keeps the count on its tab, so it is called whichever pane is shown. */
  draw(): void {
    const [{ records, editor }, language] = [this.bench, document.documentElement.lang];
    if (records === this.#drawn?.records && language === this.#drawn.language) return;
    this.#drawn = { records, language };
    editor.mark(records.flatMap(({ diagnostics }) => diagnostics), (found) => this.#write(found));
    this.#drawList();
  }

  #drawList(): void {
    const { records, ofBytes, key } = this.bench;
    const all = [
      ...(ofBytes.get(key) ?? []).map((found) => ({ found, index: -1 })),
      ...records.flatMap(({ diagnostics }, index) => diagnostics.map((found) => ({ found, index }))),
    ];
    const [errors = [], warnings = [], notes = []] = ["error", "warning", "note"].map((severity) => all.filter(({ found }) => found.severity === severity));
    const unchecked = records.filter(({ summary }) => summary.status === "not-checked").length;
    const unproved = records.filter(({ summary }) => summary.problem?.verdict === "unproved").length;
    byId("tally").textContent = [
      count(records.filter(({ number }) => number !== null).length, ["record", "records"], ["запись", "записи", "записей"]),
      count(errors.length, ["error", "errors"], ["ошибка", "ошибки", "ошибок"]),
      count(warnings.length, ["warning", "warnings"], ["замечание", "замечания", "замечаний"]),
      ...(unchecked ? [say(`${unchecked} not checked`, `не проверено: ${unchecked}`)] : []),
      ...(unproved ? [say(`${unproved} unproved`, `не доказано: ${unproved}`)] : []),
    ].join(", ");
    const badge = byId("fault-count");
    [badge.textContent, badge.className] = [String(errors.length || warnings.length || ""), errors.length ? "badge invalid" : "badge"];
    byId("fix-all").hidden = !warnings.some(({ found }) => found.fix?.safe);
    byId("more-faults").hidden = all.length <= this.#rows;
    const rows = [...errors, ...warnings, ...notes].slice(0, this.#rows);
    byId("faults").replaceChildren(...rows.map(({ found, index }) => this.#row(found, index)));
  }

  #row(found: Found, index: number): HTMLElement {
    const box = this.#write(found);
    const point = () => {
      this.bench.point(index, found.range);
      this.bench.editor.focus();
    };
    const place = `${found.line}:${found.column}`;
    box.prepend(index < 0 ? make("span", "where", place) : makeButton("where", point, place));
    return box;
  }

  #write(found: Found): HTMLElement {
    const [box, { fix, suggestions }, { bench }] = [writeDiagnostic(found), found, this];
    const { records } = bench;
    if (suggestions.length) box.append(make("p", "", say("Perhaps: ", "Возможно: "), suggestions.join(", ")));
    if (!fix || !records.some(({ diagnostics }) => diagnostics.includes(found))) return box;
    const apply = () => {
      bench.settle();
      // Its places hold only for the text that it was found in.
      if (bench.records === records) bench.edit(fix.edits);
    };
    const [first, ...rest] = fix.edits;
    const shown = first?.[1].trim() && !rest.length && first[1].length < 16 ? `: ${first[1].trim()}` : "";
    box.append(makeButton("fix", apply, (fix.safe ? say("Fix", "Исправить") : say("Take the guess", "Принять догадку")) + shown));
    return box;
  }
}
