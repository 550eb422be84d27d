// chess.js and chessops read what `das` writes as the games that `das` read.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Chess } from "chess.js";
import { parsePgn, startingPosition } from "chessops/pgn";
import { makeSanAndPlay, parseSan } from "chessops/san";
import { opposite } from "chessops/util";
import { das, jsonLines } from "./das.js";

/** @import { Position } from "chessops/chess" */
/** @import { Node, PgnNodeData } from "chessops/pgn" */
/** @typedef {{ san: string, notes?: { nag?: number, variation?: Line }[] }} Step */
/** @typedef {{ moves: Step[] }} Line A record or a variation, as in our JSON. */

const COMMANDS = [
  "fmt",
  "fmt --width 0",
  "convert --fens",
  "convert --fens --no-comments",
  "convert --one-line",
  "convert --notation lan --width 30",
  "convert --no-comments --no-move-numbers --castling zeros",
  "convert --no-nags --no-variations --no-results",
];

/** Constructed, with a NAG, a comment and a variation in each order that chess.js takes. */
const ANNOTATED = `[Event "Marks"]

1. e4! e5 $2 $16 2. Nf3!? (2. f4?! exf4 (2... d5 $1)) Nc6 3. Bc4 Nf6 4. O-O 1-0

[Event "No moves"]

*

[Event "Comments"]
[SetUp "1"]
[FEN "r3k3/6P1/8/8/4p3/8/3P4/4K3 w q - 0 1"]

{Before} 1. d4 {Plain} exd3 $1 {After a NAG} 2. g8=N $3 {Before a line} ({Or} 2. g8=Q+ {Check}) O-O-O *
`;

const OPERATIONS = `4k3/8/8/8/8/8/8/4K2R w K - bm O-O; id "One"; c0 "A remark"; c9 "1-0";
4k3/8/8/8/8/8/4P3/4K3 b - - pv Kd7 e4; ce -20; acd 12; v0 "Name"; my_code 1;
4k3/8/8/8/8/8/8/4K2R w K - 0 1 ;D1 15 ;D2 66
`;

/**
 * Each move of every line, after the moves that lead to it and with its NAGs.
 * @param {Line} line
 * @param {string[]} options
 * @returns {string[]}
 */
function ourMoves({ moves }, options, path = "") {
  return moves.flatMap(({ san, notes = [] }) => {
    const nags = options.includes("--no-nags") ? [] : notes.flatMap(({ nag }) => nag ?? []);
    const lines = options.includes("--no-variations") ? [] : notes.flatMap(({ variation }) => variation ?? []);
    const others = lines.flatMap((line) => ourMoves(line, options, path));
    path += `${san} `;
    return [path + nags, ...others];
  });
}

/**
 * The same list, as chessops replays it.
 * @param {Node<PgnNodeData>} node
 * @param {Position} before
 * @returns {string[]}
 */
function chessopsMoves(node, before, path = "") {
  return node.children.flatMap((child) => {
    const position = before.clone();
    let { san } = child.data;
    if (san === "--") {
      position.turn = opposite(position.turn);
      position.epSquare = undefined;
    } else {
      const move = parseSan(position, san);
      assert.ok(move, `chessops can't play ${path}${san}`);
      san = makeSanAndPlay(position, move);
    }
    return [`${path}${san} ${child.data.nags ?? []}`, ...chessopsMoves(child, position, `${path}${san} `)];
  });
}

/**
 * @param {string} game
 * @returns {string[] | string} the main line, or why chess.js refuses the game
 */
function chessJsMoves(game) {
  const chess = new Chess();
  try {
    chess.loadPgn(game);
    return chess.history();
  } catch (error) {
    return String(error);
  }
}

/**
 * chess.js reads one game at a time.
 * @param {string} pgn
 */
const games = (pgn) => pgn.split(/(?<=\n)(?=\[Event )/);

/**
 * @param {string} command
 * @param {string | Buffer} input
 * @param {(index: number) => boolean} [isForChessJs]
 */
function assertSameGames(command, input, isForChessJs = () => true) {
  /** @type {Line[]} */
  const records = jsonLines(das(["convert", "--to", "jsonl"], input));
  const options = command.split(" ");
  const written = String(das(options, input));
  const texts = games(written);
  const plain = options.includes("--no-nags") ? games(String(das(["convert"], input))) : [];
  // chessops ends a game only at a blank line.
  const trees = parsePgn(options.includes("--one-line") ? texts.join("\n") : written);
  assert.ok(records.length > 1);
  assert.deepEqual([trees.length, texts.length], [records.length, records.length]);
  records.forEach((record, index) => {
    const [tree, text] = [trees[index], texts[index]];
    assert.ok(tree && text);
    const theirs = chessopsMoves(tree.moves, startingPosition(tree.headers).unwrap());
    // No option applies to a record that is passed on as it is.
    const ours = ourMoves(record, text === plain[index] ? [] : options);
    assert.deepEqual(theirs.sort(), ours.sort(), `chessops on\n${text}`);
    // chess.js takes one comment a move, and a FEN is a comment of its own.
    const hasTwoComments = command === "convert --fens" && /"(line_)?comment":/.test(JSON.stringify(record.moves));
    if (isForChessJs(index) && !hasTwoComments) {
      const read = chessJsMoves(text);
      assert.deepEqual(read, record.moves.map(({ san }) => san), `chess.js gives ${read} for\n${text}`);
    }
  });
}

for (const command of COMMANDS) {
  test(`${command}: NAGs, comments and variations`, () => assertSameGames(command, ANNOTATED));
  if (command.startsWith("convert")) {
    test(`${command}: EPD`, () => assertSameGames(command, OPERATIONS));
  }
}

for (const [name, filters] of Object.entries({ annotated: [], lichess: [], masters: ["--min-plies=260"] })) {
  test(`the games of ../shared/chess/${name}.pgn.gz`, async (t) => {
    const pgn = das(["select", "--valid", "--only-variant=chess", ...filters, `../shared/chess/${name}.pgn.gz`]);
    // chess.js has no place for some things that we keep, such as two comments in a row. What it
    // reads in the original, it must read in what we write.
    const isTaken = games(pgn.toString("latin1")).map((game) => Array.isArray(chessJsMoves(game)));
    assert.ok(isTaken.filter(Boolean).length > isTaken.length / 2);
    for (const [turn, command] of COMMANDS.entries()) {
      // chess.js is slow, so the commands after the first take a third of the games each.
      const isDue = (/** @type {number} */ index) => turn === 0 || (index + turn) % 3 === 0;
      await t.test(command, () => assertSameGames(command, pgn, (index) => isTaken[index] === true && isDue(index)));
    }
  });
}
