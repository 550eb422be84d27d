// Puts men on one of the empty boards that the page carries.

import { type Shape, shapesOf } from "./comment";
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

const COLORS: Record<string, string> = { G: "#15781b", R: "#c01c1c", Y: "#e68f00", B: "#1447b8" };

/** As picture/shapes.rs of the formatter draws it on a diagram. */
function drawShape({ color, from, to }: Shape, squares: Square[]): SVGElement[] {
  const [start, end] = [from, to].map((wanted) => squares.find(({ name }) => name === wanted));
  if (!start || !end) return [];
  const [fill, across, down] = [COLORS[color] ?? "", end.x - start.x, end.y - start.y];
  const own = { fill, "data-shape": color + from + (from === to ? "" : to) };
  if (from === to) return [makeSvg("path", { ...own, d: `M${start.x + 5} ${start.y + 5}h90v90h-90z`, "fill-opacity": 0.3, stroke: fill, "stroke-width": 6 })];
  const [tip, angle] = [Math.hypot(across, down) - 14, (Math.atan2(down, across) * 180) / Math.PI];
  const transform = `translate(${start.x + 50} ${start.y + 50}) rotate(${angle})`;
  return [makeSvg("path", { ...own, transform, d: `M30 -8H${tip - 38}V-22L${tip} 0L${tip - 38} 22V8H30z`, "fill-opacity": 0.8 })];
}

/** `comment` may hold arrows and coloured squares. */
export function drawBoard(picture: Picture, flip: boolean, comment = ""): SVGElement {
  const id = `board-${picture.size}-${flip}`;
  const men = menOf(picture);
  const svg = makeSvg("svg", { viewBox: byId(id).dataset.box ?? "", role: "img", class: "diagram" });
  svg.append(makeSvg("use", { href: `#${id}` }));
  const [squares, shapes, spoken] = [squaresOf(picture.size, flip), shapesOf(comment), [] as string[]];
  svg.append(...shapes.filter(({ from, to }) => from === to).flatMap((shape) => drawShape(shape, squares)));
  for (const { number, name, x, y } of squares) {
    const place = { x, y, "data-square": name };
    if (picture.marked.includes(number)) svg.append(makeSvg("use", { href: "#mark", ...place }));
    const man = men.get(number);
    if (!man) continue;
    const [piece, tip] = [makeSvg("use", { href: `#m${man.number}`, ...place }), makeSvg("title", {})];
    spoken.push((tip.textContent = manOn(man, name)));
    piece.append(tip);
    svg.append(piece);
  }
  svg.append(...shapes.filter(({ from, to }) => from !== to).flatMap((shape) => drawShape(shape, squares)));
  svg.setAttribute("aria-label", spoken.join(", "));
  return svg;
}
