// The men that a position is set up with, and the two tools that move and erase them.

import { byId, make, makeButton } from "../shared/dom";
import { say } from "../shared/language";
import { drawMan, type Man, manName, men } from "../shared/men";

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

export class Palette {
  /** A man's FEN, `erase` or `move`. */
  tool = "move";
  readonly #element = byId("palette");
  #drawn = "";

  /** `onPick` is told of a new tool, and `onDrop` where the mouse has let go of a man. */
  constructor(private onPick: () => void, private onDrop: (man: Man, event: PointerEvent) => void) {
    this.#element.addEventListener("keydown", (event) => {
      const [buttons, step] = [this.#buttons, STEPS[event.key]];
      if (!step) return;
      buttons[buttons.findIndex((button) => button === event.target) + step]?.focus();
      event.preventDefault();
      event.stopPropagation();
    });
  }

  get #buttons(): HTMLButtonElement[] {
    return [...this.#element.querySelectorAll("button")];
  }

  static offered(isDas: boolean): Man[] {
    return men.filter(({ orthodox }) => isDas || orthodox);
  }

  draw(isDas: boolean): void {
    if (this.#drawn !== (this.#drawn = say("en", "ru") + isDas)) this.#fill(isDas);
    if (!this.#buttons.some(({ dataset }) => dataset.choice === this.tool)) this.tool = "move";
    for (const button of this.#buttons) {
      button.setAttribute("aria-pressed", String(button.dataset.choice === this.tool));
      // Tab stops at one, and the arrow keys reach the others.
      button.tabIndex = button.dataset.choice === this.tool ? 0 : -1;
    }
  }

  #fill(isDas: boolean): void {
    const manButton = (man: Man) => {
      const button = this.#button(man.fen, manName(man), drawMan(man));
      // A finger on the palette scrolls the page.
      button.addEventListener("pointerdown", (event) => event.pointerType === "mouse" && event.button === 0 && this.#carry(man));
      return button;
    };
    const row = (wanted: (man: Man) => boolean) => make("div", "", ...Palette.offered(isDas).filter(wanted).map(manButton));
    const tools = [["move", say("Move", "Двигать")], ["erase", say("Erase", "Стирать")]] as const;
    this.#element.replaceChildren(
      row(({ color, rider }) => color === "white" && !rider),
      row(({ color, rider }) => color === "black" && !rider),
      row(({ rider }) => Boolean(rider)),
      make("p", "row", ...tools.map(([tool, name]) => this.#button(tool, name, name))),
    );
  }

  #button(tool: string, name: string, shown: Node | string): HTMLButtonElement {
    const pick = () => {
      this.tool = this.tool === tool ? "move" : tool;
      this.onPick();
    };
    const button = Object.assign(makeButton("", pick, shown), { title: name });
    button.dataset.choice = tool;
    button.setAttribute("aria-label", name);
    return button;
  }

  #carry(man: Man): void {
    const [carried, over] = [make("div", "carried", drawMan(man)), new AbortController()];
    const follow = ({ clientX, clientY }: PointerEvent) => {
      carried.style.translate = `${clientX}px ${clientY}px`;
      if (!carried.isConnected) document.body.append(carried);
    };
    const end = (event: PointerEvent) => {
      over.abort();
      carried.remove();
      if (event.type === "pointerup") this.onDrop(man, event);
    };
    document.addEventListener("pointermove", follow, over);
    for (const type of ["pointerup", "pointercancel"] as const) document.addEventListener(type, end, over);
  }
}
