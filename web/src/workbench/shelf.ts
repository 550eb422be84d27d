// The user's files, which the browser keeps. What it will not keep stays in memory, under a warning.

import { byId } from "../shared/dom";

export interface File {
  name: string;
  text: string;
  /** What ended its lines, and will again when it is saved. In `text` it is always `\n`. */
  lineEnd: string;
}

const PREFIX = "das.file.";
const unkept = new Set<string>();

export function recall<Value>(key: string): Partial<Value> {
  try {
    return Object(JSON.parse(localStorage.getItem(key) ?? "{}"));
  } catch {
    return {};
  }
}

/** Stores a value, or removes the key if there is none. */
export function keep(key: string, value?: object): void {
  try {
    if (value) localStorage.setItem(key, JSON.stringify(value));
    else localStorage.removeItem(key);
    unkept.delete(key);
  } catch {
    if (value) unkept.add(key);
    else unkept.delete(key);
  }
  byId("unkept").hidden = unkept.size === 0;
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

  /** Adds a file under a name that no other has, and returns its key. */
  add(wanted: string, text: string): string {
    const taken = new Set([...this.files.values()].map(({ name }) => name));
    let name = wanted;
    for (let copy = 2; taken.has(name); copy++) name = wanted.replace(/(\.[^.]*)?$/, ` ${copy}$1`);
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
  }

  #load(key: string): void {
    const { name, text, lineEnd = "\n" } = recall<File>(key);
    if (typeof name === "string" && typeof text === "string") this.files.set(key, { name, text, lineEnd });
    else this.files.delete(key);
  }
}
