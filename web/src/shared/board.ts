// Puts men on one of the empty boards that the page carries.

import { byId, makeSvg } from "./dom";
import { say } from "./language";
import { type Man, manByNumber, manName } from "./men";
import type { Picture } from "./record";

/** `x` and `y` are its top left corner, and its side is 100. */
export interface Square {
  number: number;
  name: string;
  x: number;
  y: number;
}

export function squaresOf(size: number, flip: boolean): Square[] {
  return (byId(`board-${size}-${flip}`).dataset.squares ?? "").split(" ").map((square) => {
    const [number, name = "", x, y] = square.split(",");
    return { number: Number(number), name, x: Number(x), y: Number(y) };
  });
}

/** Who stands on each square, by the square's number. */
export function menOf(picture: Picture): Map<number | undefined, Man | undefined> {
  const men = new Map<number | undefined, Man | undefined>();
  for (let at = 0; at < picture.men.length; at += 2) men.set(picture.men[at], manByNumber.get(picture.men[at + 1] ?? 0));
  return men;
}

export function manOn(man: Man, square: string): string {
  return `${manName(man)} ${say("on", "на")} ${square}`;
}

export function drawBoard(picture: Picture, flip: boolean): SVGElement {
  const id = `board-${picture.size}-${flip}`;
  const men = menOf(picture);
  const svg = makeSvg("svg", { viewBox: byId(id).dataset.box ?? "", role: "img", class: "diagram" });
  svg.append(makeSvg("use", { href: `#${id}` }));
  const spoken = [];
  for (const { number, name, x, y } of squaresOf(picture.size, flip)) {
    const place = { x, y, "data-square": name };
    if (picture.marked.includes(number)) svg.append(makeSvg("use", { href: "#mark", ...place }));
    const man = men.get(number);
    if (!man) continue;
    const [piece, tip] = [makeSvg("use", { href: `#m${man.number}`, ...place }), makeSvg("title", {})];
    spoken.push((tip.textContent = manOn(man, name)));
    piece.append(tip);
    svg.append(piece);
  }
  svg.setAttribute("aria-label", spoken.join(", "));
  return svg;
}
