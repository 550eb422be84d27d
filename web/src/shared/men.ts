// The men that page/men.rs of the formatter lists, with their names and pictures.

import { makeSvg } from "./dom";
import { say } from "./language";

export type Color = "white" | "black";

export interface Man {
  number: number;
  fen: string;
  color: Color;
  /** The FEN letter of its kind. */
  role: string;
  rider: string | null;
  hull: Color | null;
  /** Its letter in English moves and in Russian ones. */
  letters: [string, string];
  orthodox: boolean;
}

export const men: Man[] = JSON.parse(document.querySelector("script.men")?.textContent ?? "");
export const manByNumber = new Map(men.map((man) => [man.number, man]));

const NAMES: Record<string, [english: string, russian: string, isFeminine?: true]> = {
  P: ["pawn", "пешка", true],
  N: ["Knight", "Конь"],
  B: ["Bishop", "Слон"],
  R: ["Rook", "Ладья", true],
  Q: ["Queen", "Ферзь"],
  K: ["King", "Король"],
  S: ["Ship", "Корабль"],
  V: ["Valkyrie", "Валькирия", true],
  A: ["Amazon", "Амазонка", true],
  C: ["Centurion", "Центурион"],
  M: ["Magister", "Магистр"],
  E: ["Elva", "Эльва", true],
  W: ["inverted Magister", "перевёрнутый Магистр"],
  T: ["Transport", "Транспорт"],
  F: ["Frigate", "Фрегат"],
};

export function roleName(role: string): string {
  const [english, russian] = NAMES[role] ?? [role, role];
  return say(english, russian);
}

function coloured(color: Color, role: string): string {
  return `${say(color, (color === "white" ? "бел" : "чёрн") + (NAMES[role]?.[2] ? "ая" : "ый"))} ${roleName(role)}`;
}

/** `white Rook`, `black Frigate (black Amazon on a white Ship)` */
export function manName({ color, role, rider, hull }: Man): string {
  const ship = say(`on a ${hull} Ship`, `на ${hull === "white" ? "белом" : "чёрном"} Корабле`);
  return coloured(color, role) + (rider ? ` (${coloured(color, rider)} ${ship})` : "");
}

export function findMan(color: Color, role: string, rider?: string | null): Man | undefined {
  return men.find((man) => man.color === color && man.role === role && (!man.rider || !rider || man.rider === rider));
}

export function drawMan(man: Man | undefined): SVGElement {
  const svg = makeSvg("svg", { viewBox: "0 0 100 100", "aria-hidden": "true", class: "man" });
  if (man) svg.append(makeSvg("use", { href: `#m${man.number}` }));
  return svg;
}
