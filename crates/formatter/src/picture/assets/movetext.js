// Writes out a record's moves, variations, comments and diagnostics.

import { make } from "./dom.js";
import { linkTo } from "./records.js";

/** @import { Entry, Diagnostic, Picture } from "./records.js" */
/** @import { Step, Tree } from "./tree.js" */

/**
 * @param {Diagnostic} diagnostic
 * @param {() => void} [show] Shows its position on the board.
 * @returns {HTMLElement}
 */
function writeDiagnostic(diagnostic, show) {
  const kind = make("b", "", `${diagnostic.severity}[${diagnostic.code}]`);
  const box = make("div", `diagnostic ${diagnostic.severity}`, make("p", "", kind, " ", diagnostic.message));
  for (const note of diagnostic.notes) box.append(make("p", "why", note));
  if (show && diagnostic.board) {
    const button = make("button", "", "Show on the board");
    button.addEventListener("click", show);
    box.append(button);
  }
  return box;
}

/**
 * @param {Entry} entry
 * @param {Tree} tree
 * @param {(step: Step, picture: Picture | null) => void} [showDiagnostic]
 * @returns {{ text: HTMLElement, links: Map<Step, HTMLElement> }}
 */
export function writeMovetext(entry, tree, showDiagnostic) {
  const text = make("div", "");
  /** @type {Map<Step, HTMLElement>} */
  const links = new Map();
  /** @type {{ box: HTMLElement, last: Step }[]} */
  const enclosing = [];
  let at = { box: /** @type {HTMLElement} */ (text), last: tree.root };
  let followsMove = false;
  for (const token of tree.body.tokens) {
    if (Array.isArray(token)) {
      const step = tree.moves[links.size] ?? tree.root;
      const link = make("a", "move", step.san);
      if (step.isWhites || !followsMove) link.prepend(make("span", "number", `${step.number} `));
      link.href = linkTo(entry, step);
      // The arrow keys reach every move, so Tab needn't stop at each.
      link.tabIndex = -1;
      links.set(step, link);
      at.box.append(" ", link);
      at.last = step;
    } else if (token.kind === "sign") {
      ((followsMove && links.get(at.last)) || at.box).append(token.text);
      continue;
    } else if (token.kind === "comment") {
      const isCommands = /^\s*\[%/.test(token.text) && token.text.trimEnd().endsWith("]");
      const paragraphs = token.text.trim().split(/\r?\n\s*\n/).map((words) => words.replace(/\s*\n\s*/g, " "));
      at.box.append(" ", make("bdi", isCommands ? "commands" : "comment", paragraphs.join("\n")));
    } else if (token.kind === "aside") {
      at.box.append(make("p", "aside", make("bdi", "", token.text.trim())));
    } else if (token.kind === "result") {
      if (entry.result) text.append(" ", make("b", "result", entry.result));
    } else if (token.kind === "diagnostic") {
      const { last } = at;
      at.box.append(writeDiagnostic(token, showDiagnostic && (() => showDiagnostic(last, token.board))));
    } else if (token.kind === "open") {
      enclosing.push(at);
      const box = at.box.appendChild(make("div", "variation"));
      at = { box, last: at.last.parent ?? tree.root };
    } else {
      at = enclosing.pop() ?? at;
    }
    followsMove = Array.isArray(token);
  }
  if (entry.problem && !links.size && !tree.body.source) {
    const { found } = entry.problem;
    text.append(make("p", "quiet", `The record prints no solution.${found ? " The solver finds:" : ""}`));
    if (found) text.append(make("p", "found", found.trim()));
  }
  return { text, links };
}
