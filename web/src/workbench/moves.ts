// The move list that the page of `das show` has, with clicks that lead to a step.

import { makeCurrent } from "../shared/dom";
import { type Movetext, writeMovetext } from "../shared/movetext";
import type { Summary } from "../shared/record";
import type { Step, Tree } from "../shared/tree";

export class Moves {
  #written: { tree: Tree; language: string; movetext: Movetext } | undefined;

  constructor(private element: HTMLElement, go: (step: Step) => void) {
    element.addEventListener("click", (event) => {
      const link = event.target instanceof Element && event.target.closest("a");
      const [step] = [...(this.#written?.movetext.links ?? [])].find(([, own]) => own === link) ?? [];
      if (!step) return;
      event.preventDefault();
      go(step);
    });
  }

  show(summary: Summary, tree: Tree, step: Step): void {
    const language = document.documentElement.lang;
    if (tree !== this.#written?.tree || language !== this.#written.language) {
      this.#written = { tree, language, movetext: writeMovetext(summary, tree, { linkTo: () => "#" }) };
      this.element.replaceChildren(this.#written.movetext.text);
    }
    makeCurrent(this.element, this.#written.movetext.links.get(step));
  }

  clear(): void {
    this.#written = undefined;
    this.element.replaceChildren();
  }
}
