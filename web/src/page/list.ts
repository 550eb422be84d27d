// The list of the records that a search found.

import { byId, make, makeCurrent } from "../shared/dom";
import { badgesOf } from "../shared/labels";
import { count, say } from "../shared/language";
import { entries, type Entry, linkTo, titleOf } from "./records";

/** Rows are made this many at a time, so that a long file opens as fast as a short one. */
const ROWS_AT_ONCE = 200;

export class List {
  found: Entry[] = [];
  #rows: HTMLAnchorElement[] = [];
  /** The index in `found` of the first row. */
  #first = 0;

  constructor() {
    byId("more").addEventListener("click", () => {
      const next = this.#rows.length;
      this.#extend();
      this.#rows[next]?.focus();
    });
    byId("earlier").addEventListener("click", () => {
      this.#startAt(Math.max(0, this.#first - ROWS_AT_ONCE));
      this.#rows.at(-1)?.focus();
    });
  }

  fill(found: Entry[]): void {
    this.found = found;
    const all = count(entries.length, ["record", "records"], ["запись", "записи", "записей"]);
    const part = say(`${found.length} of ${all}`, `${found.length} из ${entries.length}`);
    byId("found").textContent = found.length === entries.length ? all : part;
    this.#startAt(0);
  }

  select(entry: Entry | undefined): void {
    const index = entry ? this.found.indexOf(entry) : -1;
    if (index >= 0 && !this.#rows[index - this.#first]) this.#startAt(index - (index % ROWS_AT_ONCE));
    const row = this.#rows[index - this.#first];
    // Tab stops at one row, and the arrow keys reach the others.
    for (const other of this.#rows) other.tabIndex = other === (row ?? this.#rows[0]) ? 0 : -1;
    makeCurrent(byId("scroller"), row);
  }

  /** Moves the focus to a row nearby, and opens nothing. False unless a row has the focus. */
  walk(offset: number): boolean {
    const index = this.#rows.findIndex((row) => row === document.activeElement);
    if (index >= 0) this.#rows[index + offset]?.focus();
    return index >= 0;
  }

  #startAt(first: number): void {
    [this.#first, this.#rows] = [first, []];
    byId("earlier").hidden = first === 0;
    byId("list").replaceChildren();
    this.#extend();
  }

  #extend(): void {
    const from = this.#first + this.#rows.length;
    for (const entry of this.found.slice(from, from + ROWS_AT_ONCE)) {
      const row = make(
        "a", "",
        make("span", "place", String(entry.place)),
        make("bdi", "name", titleOf(entry)),
        make("span", "outcome", entry.problem?.stipulation ?? entry.result.replaceAll("1/2", "½")),
        make("span", "details", ...badgesOf(entry), make("bdi", "", entry.details)),
      );
      row.href = linkTo(entry);
      row.tabIndex = this.#rows.length ? -1 : 0;
      this.#rows.push(row);
      byId("list").append(make("li", "", row));
    }
    byId("more").hidden = from + ROWS_AT_ONCE >= this.found.length;
  }
}
