// The board as something to handle, by mouse, touch or keyboard. What a gesture means is up to the
// pane that is in use.

import { drawBoard, manOn, menOf, type Square, squaresOf } from "../shared/board";
import { byId, keyOf, makeSvg } from "../shared/dom";
import { say } from "../shared/language";
import type { Color, Man } from "../shared/men";
import type { Picture } from "../shared/record";

export type TargetKind = "move" | "capture" | "board" | "leave";

export interface Hands {
  /** Handles a touch that picks nothing up, and says whether it did. */
  touch?(square: string, man: Man | undefined): boolean;
  /** Where the man on a square can go, or nothing if it cannot be picked up. */
  lift(square: string, man: Man): [string, TargetKind][] | undefined;
  /** Whether a touch on this man picks it up in place of the one in hand. */
  prefers(man: Man): boolean;
  /** `to` is none where a man is dragged off the board. */
  move(from: string, to: string | undefined): void;
  /** A click or a drag with the right button. The keys that are held pick a colour, as on Lichess. */
  mark(from: string, to: string, color: string): void;
  /** Handles a letter that is typed on a square, and says whether it did. */
  type?(square: string, letter: string): boolean;
}

/** What the board shows. */
export interface Scene {
  picture: Picture | null;
  /** It may hold arrows and coloured squares. */
  comment?: string;
  inCheck?: Color;
}

const ARROWS: Record<string, [number, number]> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** A pointer that has gone this many pixels is dragging. */
const DRAG = 5;

export class Table {
  flipped = false;
  readonly #element = byId("board");
  #scene: Scene = { picture: null };
  #drawn = "";
  #hands: Hands | undefined;
  #squares: (Square & { man: Man | undefined })[] = [];
  #lifted: { from: string; targets: [string, TargetKind][] } | undefined;
  #press: { x: number; y: number; wasLifted: boolean; isDrag: boolean } | undefined;
  /** Where the right button went down. */
  #marking: string | undefined;
  /** The square that the keyboard is on. */
  #focused = "e2";

  constructor() {
    this.#element.addEventListener("pointerdown", (event) => this.#down(event));
    this.#element.addEventListener("pointermove", (event) => this.#drag(event));
    this.#element.addEventListener("pointerup", (event) => this.#up(event));
    this.#element.addEventListener("pointercancel", () => this.#drop());
    this.#element.addEventListener("contextmenu", (event) => event.preventDefault());
    this.#element.addEventListener("keydown", (event) => this.#key(event));
  }

  /** The names of the squares that are marked. */
  get marked(): string[] {
    return this.#squares.filter(({ number }) => this.#scene.picture?.marked.includes(number)).map(({ name }) => name);
  }

  /** A man stays in hand while the position is the same. */
  show({ picture, comment, inCheck }: Scene, hands?: Hands): void {
    if (hands !== this.#hands || String(picture?.men) !== String(this.#scene.picture?.men)) this.#lifted = this.#press = undefined;
    [this.#scene, this.#hands] = [{ picture, comment, inCheck }, hands];
    if (!this.#press && this.#drawn !== this.#looks) this.#draw();
  }

  /** The name of the square under a pointer. */
  squareAt(event: PointerEvent): string | undefined {
    return this.#locate(event).name;
  }

  /** All that a drawing depends on, so that typing in the text does not redraw the same board. */
  get #looks(): string {
    return JSON.stringify([this.#scene, this.flipped, this.#lifted, say("en", "ru")]);
  }

  #draw(): void {
    const [{ picture, comment, inCheck }, hadFocus] = [this.#scene, this.#element.contains(document.activeElement)];
    this.#drawn = this.#looks;
    if (!picture) return this.#element.replaceChildren();
    const [svg, men] = [drawBoard(picture, this.flipped, comment), menOf(picture)];
    this.#squares = squaresOf(picture.size, this.flipped).map((square) => ({ ...square, man: men.get(square.number) }));
    if (!this.#squares.some(({ name }) => name === this.#focused)) this.#focused = "e2";
    svg.setAttribute("role", "group");
    svg.setAttribute("aria-label", say("The board", "Доска"));
    for (const { name, x, y, man } of this.#squares) {
      if (man?.role === "K" && man.color === inCheck) svg.firstChild?.after(makeSvg("use", { href: "#check", x, y, "data-check": name }));
      const kinds = new Set(this.#lifted?.targets.filter(([to]) => to === name).map(([, kind]) => kind));
      for (const kind of kinds) svg.append(makeSvg("use", { href: `#target-${kind}`, x, y, "data-target": name }));
      const label = (man ? manOn(man, name) : name) + (kinds.size ? say(", a legal target", ", возможный ход") : "");
      const isLifted = name === this.#lifted?.from;
      const cell = makeSvg("rect", { x, y, width: 100, height: 100, class: "cell", role: "button", "data-cell": name, "aria-label": label, "aria-pressed": String(isLifted) });
      cell.tabIndex = name === this.#focused ? 0 : -1;
      svg.append(cell);
    }
    this.#element.replaceChildren(svg);
    if (hadFocus) this.#focus();
  }

  #focus(): void {
    this.#element.querySelector<SVGElement>(`[data-cell="${this.#focused}"]`)?.focus({ preventScroll: true });
  }

  /** A click, a tap or Enter on a square. */
  #touch(name: string): void {
    const [hands, from] = [this.#hands, this.#lifted?.from];
    const man = this.#squares.find((square) => square.name === name)?.man;
    if (!hands || from === name) return;
    const isTarget = this.#lifted?.targets.some(([to]) => to === name);
    this.#lifted = undefined;
    if (from && (isTarget || !man || !hands.prefers(man))) hands.move(from, name);
    else if (!hands.touch?.(name, man)) {
      const targets = man && hands.lift(name, man);
      if (targets) this.#lifted = { from: name, targets };
    }
    this.#draw();
  }

  #drop(): void {
    this.#lifted = this.#press = undefined;
    this.#draw();
  }

  #locate({ clientX, clientY }: PointerEvent): { point: DOMPoint; name: string | undefined } {
    const point = new DOMPoint(clientX, clientY).matrixTransform(this.#element.querySelector("svg")?.getScreenCTM()?.inverse());
    const square = this.#squares.find(({ x, y }) => point.x >= x && point.x < x + 100 && point.y >= y && point.y < y + 100);
    return { point, name: square?.name };
  }

  #down(event: PointerEvent): void {
    this.#marking = event.button === 2 ? this.squareAt(event) : undefined;
    if (event.button !== 0 || !event.isPrimary) return;
    // The arrow keys go on stepping through the moves.
    event.preventDefault();
    if (document.activeElement instanceof HTMLElement || document.activeElement instanceof SVGElement) document.activeElement.blur();
    const { name } = this.#locate(event);
    if (!name) return this.#drop();
    const wasLifted = this.#lifted?.from === name;
    this.#touch(name);
    if (!this.#lifted) return;
    this.#press = { x: event.clientX, y: event.clientY, wasLifted, isDrag: false };
    this.#element.setPointerCapture(event.pointerId);
  }

  #drag(event: PointerEvent): void {
    const press = this.#press;
    if (!press) return;
    press.isDrag ||= Math.hypot(event.clientX - press.x, event.clientY - press.y) > DRAG;
    const man = press.isDrag && this.#element.querySelector(`[data-square="${this.#lifted?.from}"]:not([href="#mark"])`);
    if (!man) return;
    const { point } = this.#locate(event);
    man.setAttribute("x", String(point.x - 50));
    man.setAttribute("y", String(point.y - 50));
    if (man.nextSibling) man.parentNode?.append(man);
  }

  #up(event: PointerEvent): void {
    const [press, from, { name }] = [this.#press, this.#lifted?.from, this.#locate(event)];
    this.#press = undefined;
    if (this.#marking && name) this.#hands?.mark(this.#marking, name, "GRBY".charAt(Number(event.shiftKey || event.ctrlKey) + 2 * Number(event.altKey)));
    this.#marking = undefined;
    if (!press || !from) return;
    if (name === from && !press.wasLifted) return this.#draw();
    this.#drop();
    if (name !== from) this.#hands?.move(from, name);
  }

  #key(event: KeyboardEvent): void {
    const at = this.#squares.find(({ name }) => name === this.#focused);
    const [dx, dy] = ARROWS[event.key] ?? [];
    if (at && dx !== undefined && dy !== undefined) {
      const ahead = (square: Square) => (square.x - at.x) * dx + (square.y - at.y) * dy;
      const inLine = this.#squares.filter((square) => (dx ? square.y === at.y : square.x === at.x) && ahead(square) > 0);
      this.#focused = inLine.sort((one, other) => ahead(one) - ahead(other))[0]?.name ?? at.name;
      this.#draw();
    } else if (event.key === "Enter" || event.key === " ") {
      if (this.#lifted?.from === this.#focused) this.#drop();
      else this.#touch(this.#focused);
    } else if (event.key === "Escape") this.#drop();
    else if (event.key === "Delete" && at?.man) this.#hands?.move(at.name, undefined);
    else if (event.ctrlKey || event.metaKey || event.altKey) return;
    else if (!this.#hands?.type?.(this.#focused, event.shiftKey ? keyOf(event).toUpperCase() : keyOf(event))) return;
    event.preventDefault();
    event.stopPropagation();
  }
}
