// Moves made on the board, and the words that make them plain.

import { toggleShape } from "../shared/comment";
import { byId, make, makeButton, makeSvg } from "../shared/dom";
import { say, type Words } from "../shared/language";
import { howMoves } from "../shared/legend";
import { type Color, drawMan, findMan, type Man, manName, roleName } from "../shared/men";
import { isBlacksTurn } from "../shared/tree";
import type { Bench } from "./bench";
import { choose } from "./dialogs";
import { Fault, type Legal } from "./engine";
import { russianOf } from "./faults";
import type { Hands, TargetKind } from "./table";

const TARGETS: Partial<Record<TargetKind, Words>> = {
  board: ["boards a Ship", "посадка на Корабль"],
  leave: ["the rider leaves its Ship", "седок сходит с Корабля"],
};
const PARTNERS: Record<string, string> = { S: "Кораблём", R: "Ладьёй", T: "Транспортом", F: "Фрегатом" };

function kindOf({ boarding, leaves, captures }: Legal): TargetKind {
  return boarding ? "board" : leaves ? "leave" : captures ? "capture" : "move";
}

function describe({ promotion, castling, leaves, role }: Legal): string {
  if (promotion) return roleName(promotion);
  if (castling) return say(`Castle with the ${roleName(castling)}`, `Рокировка с ${PARTNERS[castling]}`);
  if (leaves) return say(`The ${roleName(role)} alone leaves the Ship`, `${roleName(role)} сходит с Корабля`);
  return "TF".includes(role) ? say("The Ship moves with its rider", "Корабль идёт вместе с седоком") : roleName(role);
}

export function hint(...content: (Node | string)[]): void {
  byId("hint").replaceChildren(...content);
}

export class Player implements Hands {
  #inHand: Man | undefined;

  constructor(private bench: Bench) {}

  get #turn(): Color {
    const { shown } = this.bench;
    return shown && isBlacksTurn(shown.tree, shown.step) ? "black" : "white";
  }

  prefers(man: Man): boolean {
    return man.color === this.#turn;
  }

  lift(square: string, man: Man): [string, TargetKind][] | undefined {
    const legal = this.bench.shown?.position?.moves;
    if (!legal) return undefined;
    if (!this.prefers(man)) return void hint(this.#turn === "white" ? say("It is White's move.", "Сейчас ход белых.") : say("It is Black's move.", "Сейчас ход чёрных."));
    this.#inHand = man;
    const targets = legal.filter(({ from }) => from === square).map((move): [string, TargetKind] => [move.to, kindOf(move)]);
    const keys = [...new Set(targets.map(([, kind]) => kind))].flatMap((kind) => {
      const [words, icon] = [TARGETS[kind], makeSvg("svg", { viewBox: "0 0 100 100", "aria-hidden": "true" })];
      icon.append(makeSvg("use", { href: `#target-${kind}` }));
      return words ? [make("span", "key", icon, say(...words))] : [];
    });
    const enters = /^[lr]/.test(square) ? say(" It enters the board by that leap.", " Этим же прыжком входит на доску.") : "";
    const isPlain = man.orthodox && this.bench.shown?.tree.body.start?.size === 8;
    hint(...(isPlain ? [] : [make("p", "", make("b", "", `${manName(man)}.`), ` ${howMoves(man.role)}${enters} `, ...keys)]));
    return targets;
  }

  move(from: string, to: string | undefined): void {
    if (!to) return hint();
    const moves = this.#explaining(() => this.bench.engine.call("between", { place: this.bench.place, from, to }));
    if (moves) void this.#choose(moves);
  }

  mark(from: string, to: string, color: string): void {
    const obstacle = this.obstacle();
    if (obstacle) return hint(make("p", "refusal", obstacle));
    this.bench.change({ comment: toggleShape(this.bench.shown?.step.comments.join(" ") ?? "", { color, from, to }) });
  }

  /** Plays a move that was typed, and says whether it could. */
  playTyped(typed: string): boolean {
    const move = this.#explaining(() => this.bench.engine.call("read", { place: this.bench.place }, typed));
    return Boolean(move && this.#play(move));
  }

  /** By a step forward if the record has the move, and otherwise by a change. */
  #play(move: Legal): boolean {
    const { bench } = this;
    const known = bench.shown?.step.children.find(({ san }) => san === move.san);
    const obstacle = known ? "" : this.obstacle();
    hint(obstacle && make("p", "refusal", obstacle));
    if (known) bench.go(known);
    else if (obstacle) return false;
    return Boolean(known ?? this.#explaining(() => [bench.change({ play: move.uci })]));
  }

  /** Why the record cannot be changed from the board, if it cannot. */
  obstacle(): string {
    if (!this.bench.isPgn) return say("Only PGN can be changed on the board: make a PGN copy first.", "На доске можно менять только PGN: сначала сделайте копию в PGN.");
    if (this.bench.shown?.opened.rewritable) return "";
    if (this.bench.shown?.listed.summary.status === "not-checked") return say("This record cannot be replayed, so it is changed only under Text.", "Эту запись нельзя разыграть, поэтому менять её можно только на вкладке «Текст».");
    return say("Mend this record under Text first: a change from here would lose a part of it.", "Сначала исправьте запись на вкладке «Текст»: иначе часть её пропала бы.");
  }

  /** A button for each castling that is legal now, since no newcomer would guess the gesture. */
  castlings(): HTMLElement[] {
    const castlings = this.bench.shown?.position?.moves.filter(({ castling }) => castling) ?? [];
    return castlings.map((move) => makeButton("", () => this.#play(move), `${describe(move)} (${move.san})`));
  }

  async #choose(moves: Legal[]): Promise<void> {
    const title = moves.some(({ promotion }) => promotion) ? say("Promote to", "Во что превратить?") : say("Which move?", "Какой ход?");
    const option = (move: Legal): [Legal, Node, Node] => [
      move,
      drawMan(findMan(this.#turn, move.promotion ?? move.role, this.#inHand?.rider)),
      make("span", "", describe(move), make("small", "", move.san)),
    ];
    const move = moves.length === 1 ? moves[0] : await choose(title, moves.map(option));
    if (move) this.#play(move);
  }

  #explaining<Value>(attempt: () => Value): Value | undefined {
    try {
      return attempt();
    } catch (fault) {
      if (!(fault instanceof Fault)) throw fault;
      const russian = russianOf(fault);
      const particulars = [...(russian ? [fault.message] : []), ...fault.notes].join("; ");
      hint(make("p", "refusal", russian || fault.message), Object.assign(make("p", "quiet", particulars), { lang: "en" }));
      return undefined;
    }
  }
}
