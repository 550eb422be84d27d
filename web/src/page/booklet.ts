// Problems as a sheet of diagrams. In print their solutions follow on pages of their own.

import { drawBoard } from "../shared/board";
import { byId, make } from "../shared/dom";
import { termsOf } from "../shared/labels";
import { say } from "../shared/language";
import { writeMovetext } from "../shared/movetext";
import { grow, pictureAt, type Tree } from "../shared/tree";
import { bodyOf, type Entry, linkTo, titleOf } from "./records";

export class Booklet {
  #cards = new Map<Element, Entry>();
  #flip = false;
  // A card stays blank until it comes near the screen, or is printed.
  #observer = new IntersectionObserver(
    (sightings) => {
      for (const { target, isIntersecting } of sightings) if (isIntersecting) this.#complete(target);
    },
    { rootMargin: "600px" },
  );
  #filledWith: unknown[] = [];

  /** The same sheet is left as it is, so that Back finds its place and its open solutions. */
  fill(found: Entry[], flip: boolean): void {
    const wanted = [found, flip, document.documentElement.lang];
    if (wanted.every((value, index) => value === this.#filledWith[index])) return;
    [this.#filledWith, this.#flip] = [wanted, flip];
    this.#observer.disconnect();
    this.#cards.clear();
    byId("diagrams").replaceChildren();
    for (const entry of found.filter(({ problem }) => problem)) {
      const card = byId("diagrams").appendChild(make("figure", "card"));
      this.#cards.set(card, entry);
      this.#observer.observe(card);
    }
  }

  prepareToPrint(): void {
    byId("solutions").replaceChildren(make("h2", "", say("Solutions", "Решения")));
    for (const [card, entry] of this.#cards) {
      this.#complete(card);
      const text = solutionOf(entry, grow(bodyOf(entry)));
      byId("solutions").append(make("div", "movetext", make("h3", "", captionOf(entry)), text));
    }
  }

  #complete(card: Element): void {
    const entry = this.#cards.get(card);
    this.#observer.unobserve(card);
    if (!entry?.problem || card.firstChild) return;
    const tree = grow(bodyOf(entry));
    const picture = pictureAt(tree, tree.root);
    const title = make("a", "", captionOf(entry));
    title.href = linkTo(entry);
    const diagram = make("a", "", picture ? drawBoard(picture, this.#flip) : undrawn(entry));
    [diagram.href, diagram.tabIndex] = [title.href, -1];
    const solution = make("details", "movetext", make("summary", "", say("Solution", "Решение")), solutionOf(entry, tree));
    const caption = make("figcaption", "", make("h3", "", title), make("p", "quiet", entry.details));
    card.append(caption, diagram, termsOf(entry, entry.problem), solution);
  }
}

/** What stands in place of the diagram of a problem with fairy men. */
export function undrawn(entry: Entry): HTMLElement {
  const fen = entry.tags.find(([name]) => name.toUpperCase() === "FEN")?.[1] ?? "";
  return make("p", "notice", say("This position cannot be drawn. ", "Эту позицию нельзя нарисовать. "), make("code", "", fen));
}

/** The solution, and the record's text if it could not all be replayed. */
function solutionOf(entry: Entry, tree: Tree): HTMLElement {
  const { text } = writeMovetext(entry, tree, { linkTo: (step) => linkTo(entry, step) });
  if (tree.body.source) text.append(make("pre", "", tree.body.source));
  return text;
}

function captionOf(entry: Entry): string {
  return entry.title ? `${entry.place}. ${entry.title}` : titleOf(entry);
}
