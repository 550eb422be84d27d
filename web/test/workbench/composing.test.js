// What a composer expects of a problem editor.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Bench } from "./bench.js";

const MORPHY = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1";
const fenOf = (/** @type {Bench} */ bench) => bench.page.$eval("input#fen", ({ value }) => value);

test("men are dragged from the palette, typed, erased by the right button, and moved all at once", async (t) => {
  const bench = await Bench.start(t);
  await bench.click("#tab-compose");
  await bench.page.select("#game", "chess");
  await bench.page.hover('[data-choice="k"]');
  await bench.page.mouse.down();
  await bench.page.mouse.move(...(await bench.centre("a8")), { steps: 3 });
  await bench.page.mouse.up();
  await bench.page.$eval('[data-cell="e2"]', (cell) => /** @type {SVGElement} */ (cell).focus());
  await bench.press("n", "ArrowUp", "p", "ArrowUp");
  await bench.page.keyboard.down("Shift");
  await bench.press("KeyK");
  await bench.page.keyboard.up("Shift");
  await bench.page.mouse.click(...(await bench.centre("e3")), { button: "right" });
  assert.equal(await fenOf(bench), "k7/8/8/8/4K3/8/4n3/8 w - - 0 1");
  assert.match(String(await bench.texts("#now")), /^\(1\+2\)/);
  await bench.click("#shift-left", "#shift-up", "#shift-down", "#mirror");
  assert.equal(await fenOf(bench), "8/7k/8/8/8/3K4/8/3n4 w - - 0 1");
  await bench.click("#rotate");
  assert.equal(await fenOf(bench), "8/8/8/n1K5/8/8/8/6k1 w - - 0 1");
});

test("a pasted FEN is set up, and its diagram and link are published", async (t) => {
  const bench = await Bench.start(t);
  await bench.click("#tab-compose");
  await bench.paste(MORPHY);
  await bench.click("#particulars summary");
  await bench.fill("#author", "Morphy");
  await bench.fill("#maxnodes", "500000000");
  await bench.click("#solve");
  await bench.see("#solution", "Ra6! zugzwang");
  await bench.click("#forward", "#tab-publish");
  const { name, content } = await bench.download("#svg");
  assert.deepEqual([name, ["Morphy", "#2", "white Rook on a1"].filter((words) => !content.includes(words))], ["problem.svg", []]);
  const linked = await Bench.start(t, { at: await bench.link("#link-game") });
  await linked.see("#heading .badge", "sound");
  assert.deepEqual(await linked.texts("#heading h2"), ["Morphy"]);
  assert.match(await linked.text(), /MaxNodes "500000000"/);
  await bench.click("#tab-record", "#tab-publish");
  assert.equal((await bench.download("#svg")).name, "games.svg");
});

test("a helpmate gives Black the move, unless the composer takes it back", async (t) => {
  const bench = await Bench.start(t);
  await bench.click("#tab-compose");
  await bench.paste("k7/8/1K6/8/8/8/8/7R w - - 0 1");
  await bench.fill("#stipulation", "h#1");
  assert.match(await fenOf(bench), / b /);
  await bench.click("#solve");
  await bench.see("#solution", "Kb8");
  assert.deepEqual(await bench.texts("#verdict .badge, #verdict .diagnostic"), ["sound"]);
  await bench.page.select("#turn", "white");
  await bench.click("#solve");
  await bench.see("#verdict", "White to move");
});

test("a problem of a file is solved as its record states it, and Undo brings the draft back", async (t) => {
  const bench = await Bench.start(t);
  await bench.click("#tab-compose", "#particulars summary");
  await bench.paste(MORPHY);
  await bench.fill("#author", "Morphy");
  await bench.openFile("two.pgn", '[FEN "k7/8/1K6/8/8/8/8/6RR w - - 0 1"]\n[Stipulation "#1"]\n\n1. Rh8# (1. Rg8#) *\n');
  const terms = () => bench.page.$$eval("input#stipulation, input#solutions, input#author", (all) => all.map((one) => Reflect.get(one, "value")));
  await bench.click("#solve-record");
  await bench.see("#verdict", "(3+1)");
  assert.deepEqual([await bench.texts("#verdict .badge"), await terms()], [["sound"], ["#1", "2", ""]]);
  await bench.click("#undo");
  assert.deepEqual([await fenOf(bench), await terms()], [MORPHY, ["#2", "", "Morphy"]]);
});

test("what is wrong with a position is said in Russian, and a solution has Russian letters", async (t) => {
  const bench = await Bench.start(t, { language: "ru" });
  await bench.click("#tab-compose");
  for (const [fen, words] of Object.entries({
    "k7/8/8/8/8/8/8/8 w": "у белых нет Короля",
    "K7/8/8/8/8/8/8/8 w": "у чёрных нет Короля",
    "k7/8/8/8/8/8/8/K6K w": "у белых больше одного Короля",
    "k6k/8/8/8/8/8/8/K7 w": "у чёрных больше одного Короля",
    "k6R/8/8/8/8/8/8/K7 w": "чёрным шах с h8, а ход белых",
    "k7/8/8/8/8/8/8/K6r b": "белым шах с h1, а ход чёрных",
    "k6P/8/8/8/8/8/8/K7 w": "пешка не может стоять на h8",
    "k7/8/8/8/8/8/8/K6S w": "в этой игре на h1 не бывает такой фигуры",
    "k9/10/10/10/10/E9/10/10/10/K9 w": "перевёрнутая фигура стоит только на своём начальном поле, а не на a5",
  })) {
    await bench.paste(`${fen} - - 0 1`);
    assert.deepEqual(await bench.texts("#unplayable"), [`Позиция пока невозможна: ${words}`]);
  }
  await bench.click('[data-choice="R"]');
  await bench.touch("l1");
  await bench.see("#notice", "на l1 может стоять только");
  await bench.paste(MORPHY);
  await bench.click("#solve");
  await bench.see("#solution", "Лa6! цугцванг");
});
