// The user's files, which the browser keeps. What it will not keep stays in memory, under a warning.

import { byId } from "../shared/dom";
import { say } from "../shared/language";
import { tell } from "./dialogs";

export interface File {
  name: string;
  text: string;
  /** What ended its lines, and will again when it is saved. In `text` it is always `\n`. */
  lineEnd: string;
}

/** Every stored value and every link carries it. A release that raises it must still read the lower ones. */
export const VERSION = 1;

const PREFIX = "das.file.";
const unkept = new Map<string, Partial<File>>();
/** What a later release has stored is neither guessed at nor overwritten. */
const later = new Set<string>();

export function recall<Value>(key: string): Partial<Value> {
  try {
    const value = Object(JSON.parse(localStorage.getItem(key) ?? "{}"));
    if (!(value.version > VERSION)) return value;
    later.add(key);
    tell(say("Some of your work was saved by a newer workbench. It is kept, but only that one can open it.", "Часть вашей работы сохранена более новой мастерской. Она цела, но открыть её можно только там."));
    return {};
  } catch {
    return {};
  }
}

/** Stores a value, or removes the key if there is none. */
export function keep(key: string, value?: object): void {
  if (value) unkept.set(key, value);
  else unkept.delete(key);
  try {
    if (!value) localStorage.removeItem(key);
    else if (!later.has(key)) {
      localStorage.setItem(key, JSON.stringify({ ...value, version: VERSION }));
      unkept.delete(key);
    }
  } catch {
    // It stays unkept.
  }
  byId("unkept").hidden = unkept.size === 0;
  byId("unkept-names").textContent = [...unkept.values()].flatMap(({ name }) => name ?? []).join(", ");
}

window.addEventListener("beforeunload", (event) => unkept.size > 0 && event.preventDefault());

function storedKeys(): string[] {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)).sort();
  } catch {
    return [];
  }
}

export class Shelf {
  /** Each by its key in the storage. */
  readonly files = new Map<string, File>();

  /** `onForeign` is told when another tab has changed a file. */
  constructor(onForeign: (key: string) => void) {
    for (const key of storedKeys()) this.#load(key);
    window.addEventListener("storage", ({ key }) => {
      if (!key?.startsWith(PREFIX) || unkept.has(key)) return;
      this.#load(key);
      onForeign(key);
    });
  }

  /** The files that the browser has refused. */
  get unkept(): File[] {
    return [...this.files].filter(([key]) => unkept.has(key)).map(([, file]) => file);
  }

  /** This name, or one like it that no file has. */
  freeName(wanted: string): string {
    const taken = new Set([...this.files.values()].map(({ name }) => name));
    let name = wanted;
    for (let copy = 2; taken.has(name); copy++) name = wanted.replace(/(\.[^.]*)?$/, ` ${copy}$1`);
    return name;
  }

  /** Adds a file, and returns its key. */
  add(wanted: string, text: string): string {
    const name = this.freeName(wanted);
    const key = `${PREFIX}${Date.now()}.${Math.random().toString(36).slice(2, 8)}`;
    this.put(key, { name, text: text.replace(/\r\n?/g, "\n"), lineEnd: /\r\n?|\n/.exec(text)?.[0] ?? "\n" });
    return key;
  }

  put(key: string, file: File): void {
    this.files.set(key, file);
    keep(key, file);
  }

  remove(key: string): void {
    this.files.delete(key);
    keep(key);
    // There may be room for them now.
    for (const waiting of [...unkept]) keep(...waiting);
  }

  #load(key: string): void {
    const { name, text, lineEnd = "\n" } = recall<File>(key);
    if (typeof name === "string" && typeof text === "string") this.files.set(key, { name, text, lineEnd });
    else this.files.delete(key);
  }
}
