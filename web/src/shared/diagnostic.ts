// A diagnostic in words.

import { make } from "./dom";
import { isRussian, say } from "./language";
import type { Diagnostic } from "./record";
import russianTitles from "./titles.ru.json";

const SEVERITIES = { error: "ошибка", warning: "замечание", note: "справка" };

/** In Russian a title leads, where its code has one, and the English message gives the particulars. */
export function writeDiagnostic(found: Pick<Diagnostic, "severity" | "code" | "message" | "notes">): HTMLElement {
  const title = isRussian ? (russianTitles as Record<string, string | undefined>)[found.code] : undefined;
  const kind = make("b", "", `${say(found.severity, SEVERITIES[found.severity])}[${found.code}]`);
  const box = make("div", `diagnostic ${found.severity}`, make("p", "", kind, " ", title ?? found.message));
  for (const note of title ? [found.message, ...found.notes] : found.notes) {
    box.append(Object.assign(make("p", "why", note), { lang: "en" }));
  }
  return box;
}
