// Writes out a record's moves, variations, comments and diagnostics.

import { wordsOf, writeComment } from "./comment";
import { writeDiagnostic } from "./diagnostic";
import { make, makeButton } from "./dom";
import { say } from "./language";
import { judgesMove, nagMeaning, nagSign } from "./nags";
import type { Diagnostic, Summary } from "./record";
import { writeSolution } from "./solution";
import type { Step, Tree } from "./tree";

export interface Movetext {
  text: HTMLElement;
  links: Map<Step, HTMLElement>;
  /** One for each of the tree's diagnostics. */
  boxes: HTMLElement[];
}

export interface Ways {
  /** The address of a move. */
  linkTo: (step: Step) => string;
  /** Shows the position of the tree's diagnostic with this index. */
  show?: (index: number) => void;
}

function writeNag(nag: number): HTMLElement {
  const sign = nagSign(nag);
  const text = sign ? (judgesMove(nag) ? sign : ` ${sign}`) : ` (${nagMeaning(nag)})`;
  return Object.assign(make("span", sign ? "" : "nag", text), { title: nagMeaning(nag) });
}

function writeFault(diagnostic: Diagnostic, show?: () => void): HTMLElement {
  const box = writeDiagnostic(diagnostic);
  if (diagnostic.written) {
    const words = say("The record has here: ", "В записи здесь стоит: ");
    box.append(make("p", "why written", words, make("code", "", diagnostic.written)));
  }
  if (diagnostic.stops) {
    const words = say("This line is shown only up to this error.", "Этот вариант показан только до этой ошибки.");
    box.append(make("p", "cut", words));
  }
  if (show && diagnostic.board) box.append(makeButton("", show, say("Show on the board", "Показать на доске")));
  return box;
}

export function writeMovetext(summary: Summary, tree: Tree, { linkTo, show }: Ways): Movetext {
  const { text, links, boxes }: Movetext = { text: make("div", ""), links: new Map(), boxes: [] };
  const enclosing: HTMLElement[] = [];
  let box = text;
  /** The move that was written last, unless something else has come since. */
  let link: HTMLElement | undefined;
  let isCut = false;
  if (summary.problem?.isSolvers) {
    text.append(make("p", "quiet found", say("The record prints no solution. The solver finds:", "В записи нет решения. Решатель находит:")));
  }
  const rows = tree.body.solution && writeSolution(tree.body.solution, tree, links, linkTo);
  let isInRows = Boolean(rows);
  for (const token of tree.body.tokens) {
    if (rows && isInRows) {
      if (Array.isArray(token)) continue;
      if (token.kind === "diagnostic") {
        const index = boxes.length;
        const row = links.get(tree.diagnostics[index]?.step ?? tree.root)?.parentElement;
        boxes.push((row ?? text).appendChild(writeFault(token, show && (() => show(index)))));
      }
      if (token.kind !== "aside" && token.kind !== "result") continue;
      isInRows = token.kind === "aside";
      if (!isInRows) text.append(...rows);
    }
    if (Array.isArray(token)) {
      const step = tree.moves[links.size] ?? tree.root;
      const number = step.isWhites || !link ? [make("span", "number", `${step.number}\u00a0`)] : [];
      // The arrow keys reach every move, so Tab needn't stop at each.
      link = Object.assign(make("a", "move", ...number, step.san), { href: linkTo(step), tabIndex: -1 });
      links.set(step, link);
      box.append(" ", link);
      continue;
    }
    if (token.kind === "nag") {
      if (token.nag > 0) ((nagSign(token.nag) && link) || box).append(writeNag(token.nag));
      continue;
    }
    // A clock does not part White's move from the reply.
    if (token.kind !== "comment" || wordsOf(token.text)[0]) link = undefined;
    if (token.kind === "comment") box.append(...writeComment(token.text));
    else if (token.kind === "aside") box.append(make("p", "aside", make("bdi", "", token.text.trim())));
    else if (token.kind === "outcome") box.append(` ${token.text}`);
    else if (token.kind === "result") {
      const note = isCut ? say("The record gives the result ", "В записи указан результат ") : "";
      if (summary.result) text.append(" ", note, make("b", "result", summary.result));
    } else if (token.kind === "diagnostic") {
      const index = boxes.length;
      boxes.push(box.appendChild(writeFault(token, show && (() => show(index)))));
      isCut ||= token.stops && box === text;
    } else if (token.kind === "open") {
      enclosing.push(box);
      box = box.appendChild(make("div", "variation"));
    } else box = enclosing.pop() ?? box;
  }
  if (summary.problem && !links.size && !tree.body.source) {
    text.append(make("p", "quiet", say("The record prints no solution.", "В записи нет решения.")));
  }
  return { text, links, boxes };
}
