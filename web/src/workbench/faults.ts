// What the engine refuses, in the user's language.

import { isRussian } from "../shared/language";
import russianTitles from "../shared/titles.ru.json";
import { Fault } from "./engine";
import russianReasons from "./reasons.ru.json";

const REASONS: Record<string, string | undefined> = { ...russianTitles, ...russianReasons };

/** The refusals that have no name, and that a user meets without typing anything odd. */
const MESSAGES: [english: RegExp, russian: string][] = [
  [/White has no King/, "у белых нет Короля"],
  [/Black has no King/, "у чёрных нет Короля"],
  [/White has \d+ Kings/, "у белых больше одного Короля"],
  [/Black has \d+ Kings/, "у чёрных больше одного Короля"],
  [/White is in check from (\w+)/, "белым шах с $1, а ход чёрных"],
  [/Black is in check from (\w+)/, "чёрным шах с $1, а ход белых"],
  [/stands on (\w+), where no pawn/, "пешка не может стоять на $1"],
  [/stands on (\w+), but exists only/, "перевёрнутая фигура стоит только на своём начальном поле, а не на $1"],
  [/cannot stand on (\w+)/, "на $1 может стоять только фигура, которая там начинает игру"],
  [/cannot be read as a move/, "Это нельзя прочесть как ход."],
  [/the moves depend on the (\w+) tag/, "от тега $1 зависят ходы: измените его на вкладке «Текст»"],
  [/the file is empty/, "файл пуст"],
];

/** None in English, and where there is no Russian for it. */
export function russianOf(fault: unknown): string | undefined {
  if (!isRussian || !(fault instanceof Fault)) return undefined;
  const [english, russian = ""] = MESSAGES.find(([pattern]) => pattern.test(fault.message)) ?? [];
  return REASONS[fault.reason ?? ""] ?? (english && russian.replace("$1", english.exec(fault.message)?.[1] ?? ""));
}

export function messageOf(fault: unknown): string {
  return russianOf(fault) ?? (fault instanceof Error ? fault.message : String(fault));
}
