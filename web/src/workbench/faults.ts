// What the engine refuses, in the user's language.

import { isRussian } from "../shared/language";
import russianTitles from "../shared/titles.ru.json";
import { Fault } from "./engine";
import russianReasons from "./reasons.ru.json";

const REASONS: Record<string, string | undefined> = { ...russianTitles, ...russianReasons };

/** None in English, and where there is no Russian for it. */
export function russianOf(fault: unknown): string | undefined {
  if (!isRussian || !(fault instanceof Fault)) return undefined;
  return REASONS[fault.reason]?.replace("{}", () => fault.subject);
}

export function messageOf(fault: unknown): string {
  return russianOf(fault) ?? (fault instanceof Error ? fault.message : String(fault));
}
