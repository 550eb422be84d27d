// English and Russian. Each text stands beside its translation, so neither can be forgotten: as
// the two arguments of `say`, or in markup as `data-ru`, `data-ru-title` and the like.

import { byId } from "./dom";

export type Words = readonly [english: string, russian: string];

const CHOICE = "das.language";
const ATTRIBUTES = ["title", "aria-label", "placeholder"];

function preferred(): string | undefined {
  const wanted = navigator.languages.map((tag) => tag.slice(0, 2)).find((code) => code === "en" || code === "ru");
  try {
    return localStorage.getItem(CHOICE) ?? wanted;
  } catch {
    return wanted;
  }
}

export let isRussian = preferred() === "ru";

export function say(english: string, russian: string): string {
  return isRussian ? russian : english;
}

/** A number with its noun: English has two forms, and Russian three. */
export function count(number: number, english: [string, string], russian: [string, string, string]): string {
  const form = new Intl.PluralRules("ru").select(number);
  return `${number} ${say(english[number === 1 ? 0 : 1], russian[form === "one" ? 0 : form === "few" ? 1 : 2])}`;
}

function translateMarkup(): void {
  document.documentElement.lang = say("en", "ru");
  for (const element of document.querySelectorAll<HTMLElement>("[data-ru]")) {
    element.dataset.en ??= element.textContent;
    element.textContent = say(element.dataset.en, element.dataset.ru ?? "");
  }
  for (const name of ATTRIBUTES) {
    for (const element of document.querySelectorAll(`[data-ru-${name}]`)) {
      const english = element.getAttribute(`data-en-${name}`) ?? element.getAttribute(name) ?? "";
      element.setAttribute(`data-en-${name}`, english);
      element.setAttribute(name, say(english, element.getAttribute(`data-ru-${name}`) ?? ""));
    }
  }
}

/** Translates the markup, and lets the button `#language` switch. `redraw` does what scripts wrote. */
export function startLanguages(redraw: () => void): void {
  translateMarkup();
  byId("language").addEventListener("click", () => {
    isRussian = !isRussian;
    try {
      localStorage.setItem(CHOICE, say("en", "ru"));
    } catch {
      // The choice then lasts until the page is closed.
    }
    translateMarkup();
    redraw();
  });
}
