// The rarer moves, other hands than the mouse, other people's files, and all that can go wrong.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { das, jsonLines, root } from "../das.js";
import { address, Bench } from "./bench.js";

const from = (/** @type {string} */ fen) => `[FEN "${fen}"]\n\n*\n`;

test("each of the four castlings has a button and a gesture, and a pawn asks what to become", async (t) => {
  const bench = await Bench.start(t);
  await bench.openFile("castling.pgn", from("(ns)4k3(cS)/2P7/p8p/10/10/10/10/10/P8P/S4K3R w AFJflr - 0 1"));
  assert.deepEqual((await bench.texts("#castlings button")).sort(), ["Castle with the Rook (KR)", "Castle with the Ship (KS)"]);
  await bench.drag("f1", "j1");
  assert.equal(await bench.move(), "1. KR");
  await bench.click("#back", "#castlings button::-p-text(KS)");
  assert.equal(await bench.move(), "1. KS");
  await bench.click("#castlings button::-p-text(KF)");
  await bench.touch("c9 c10");
  assert.equal((await bench.texts(".option")).length, 9);
  await bench.choose("Valkyrie");
  await bench.see("#now", "c10=V");
  await bench.openFile("transport.pgn", from("5k4/10/10/10/10/10/10/10/10/(AS)4K4 w FL - 0 1"));
  await bench.touch("f1 b1");
  assert.equal(await bench.move(), "1. KT");
});

test("a game is played by keyboard alone", async (t) => {
  const bench = await Bench.start(t);
  for (let presses = 0; presses < 12 && !(await bench.page.$(".cell:focus")); presses++) await bench.press("Tab");
  await bench.press("Enter", "ArrowUp", "ArrowUp", "ArrowUp", "Enter");
  assert.equal(await bench.move(), "1. e5");
  for (let presses = 0; presses < 40 && !(await bench.page.$("#typed:focus")); presses++) await bench.press("Tab");
  await bench.page.keyboard.type("Aa8\n");
  await bench.press("Tab", "ArrowLeft");
  assert.deepEqual([await bench.texts(".move"), await bench.move()], [["1. e5", "Aa8"], "1. e5"]);
});

test("a phone takes taps and drags, and nothing sticks out", async (t) => {
  const bench = await Bench.start(t, { width: 360, hasTouch: true, language: "ru" });
  const { touchscreen } = bench.page;
  for (const square of ["e2", "e5"]) await touchscreen.tap(...(await bench.centre(square)));
  await touchscreen.touchStart(...(await bench.centre("d9")));
  await touchscreen.touchMove(...(await bench.centre("d6")));
  await touchscreen.touchEnd();
  assert.deepEqual(await bench.texts(".move"), ["1. e5", "d6"]);
  for (const tab of ["record", "text", "compose", "publish"]) {
    await bench.click(`#tab-${tab}`);
    assert.ok(await bench.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), tab);
  }
});

test("it finds what the command finds in the files of ../shared/quirks", async (t) => {
  const bench = await Bench.start(t);
  const folder = join(root, "../shared/quirks");
  const expected = jsonLines(das(["check", "--format", "json", folder]));
  const names = readdirSync(folder).filter((name) => name.endsWith(".pgn"));
  assert.ok(names.length > 40 && expected.length > 20);
  await bench.click("#tab-text");
  for (const name of names) {
    await bench.openFile(name, readFileSync(join(folder, name)));
    const [places, lines] = [await bench.texts("#faults .where"), await bench.texts("#faults p:first-of-type")];
    const own = expected.filter(({ file }) => file === join(folder, name));
    const told = own.map(({ line, column, severity, code, message }) => `${line}:${column} ${severity}[${code}] ${message}`);
    assert.deepEqual(lines.map((line, at) => `${places[at]} ${line}`).sort(), told.sort(), name);
  }
});

test("other formats open as they are, and a PGN copy can be played on", async (t) => {
  const bench = await Bench.start(t);
  const problems = "samples/problems/classics.pgn";
  await bench.openFile("problems.inp", das(["convert", "--to", "popeye", problems]));
  await bench.see("#heading .badge", "sound");
  await bench.openFile("game.json.gz", gzipSync(das(["convert", "--to", "json"], "1. e4 e5 *")));
  await bench.click("#last");
  await bench.touch("g1 f3");
  assert.match(String(await bench.texts("#hint")), /Only PGN/);
  await bench.click("#to-pgn", "#last");
  await bench.touch("g1 f3");
  assert.equal(await bench.move(), "2. Nf3");
  // A frame of zstd with one raw block.
  await bench.openFile("game.pgn.zst", Buffer.from("\x28\xb5\x2f\xfd\x20\x07\x39\x00\x001. d4 *", "latin1"));
  assert.deepEqual(await bench.texts(".move"), ["1. d4"]);
});

test("a file is dropped, and a record is pasted", async (t) => {
  const bench = await Bench.start(t);
  await bench.page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["1. c4 *"], "dropped.pgn"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  });
  await bench.see("#moves", "c4");
  await bench.paste("k7/8/1K6/8/8/8/8/7R w - - 0 1");
  await bench.see("#board", "white King on b6");
  assert.deepEqual(await bench.page.$$eval("#files option", (all) => all.map(({ text }) => text)), ["games.pgn", "dropped.pgn", "pasted.pgn"]);
});

test("what cannot be read replaces nothing", async (t) => {
  const bench = await Bench.start(t);
  await bench.touch("e2 e5");
  const before = await bench.text();
  const files = { "a.png": "\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "empty.pgn": "", "cut.pgn.gz": gzipSync("1. e4 e5 *").subarray(0, 15), "bomb.pgn.gz": gzipSync("1. e4 *\n".repeat(3e6)) };
  for (const [name, content] of Object.entries(files)) {
    await bench.openFile(name, content);
    assert.match(String(await bench.texts("#notice")), new RegExp(`${name}” could not be read`));
  }
  await bench.page.goto(`${address}#record=broken`);
  await bench.see("#notice", "link.pgn");
  assert.equal(await bench.text(), before);
});

test("JSON that nests too deep for a browser gets a diagnostic", async (t) => {
  const bench = await Bench.start(t);
  await bench.openFile("deep.jsonl", das(["convert", "--to", "jsonl"], `1. e4 ${"(1. d4 ".repeat(200)}${")".repeat(200)} *`));
  await bench.click("#tab-text");
  assert.deepEqual(await bench.texts("#faults b, #notice p"), ["error[limit-exceeded]"]);
});

test("a record with an error is not rewritten from the board", async (t) => {
  const bench = await Bench.start(t);
  const text = "1. e4 e5 2. Ke3 {kept} Nc6 *\n";
  await bench.openFile("faulty.pgn", text);
  await bench.touch("d2 d4");
  assert.match(String(await bench.texts("#hint")), /Mend this record/);
  assert.equal(await bench.text(), text);
  await bench.click("#to-text");
  await bench.page.keyboard.type("Ke2");
  await bench.see("#tally", "0 errors");
});

test("a storage that is full or forbidden is said aloud, and work goes on", async (t) => {
  const full = () => void (Storage.prototype.setItem = () => { throw new DOMException("full", "QuotaExceededError"); });
  const forbidden = () => void Object.defineProperty(window, "localStorage", { get() { throw new DOMException("no", "SecurityError"); } });
  for (const prepare of [full, forbidden]) {
    const bench = await Bench.start(t, { prepare });
    await bench.touch("e2 e5");
    assert.match(String(await bench.texts("#unkept")), /not keeping your work/);
    assert.match(String((await bench.download("#save-unkept")).content), /1\. e5/);
  }
});

test("a long search shows its progress, and stops", async (t) => {
  const bench = await Bench.start(t);
  await bench.click("#tab-compose", "#initial");
  await bench.fill("#stipulation", "#9");
  await bench.click("#solve");
  await bench.see("#solving", "positions: ");
  await bench.click("#solving .stop");
  assert.deepEqual(await bench.texts("#solving, #verdict"), []);
  await bench.fill("#stipulation", "#1");
  await bench.click("#solve");
  await bench.see("#verdict", "no-solution");
});

test("a draft keeps its rights and its ruling, over a reload and into a game", async (t) => {
  const bench = await Bench.start(t);
  await bench.click("#tab-compose", "#particulars summary");
  await bench.fill("#fen", "5k4/10/10/10/10/10/10/10/10/(NS)4K4[C] w - - 0 1");
  await bench.click('[data-choice="right-L"]');
  await bench.page.select("#rulings", "S5=slide");
  await bench.reload();
  await bench.click("#tab-compose", "#play-from");
  assert.match(await bench.text(), /Rulings "S5=slide"[^]*\[C\] w FL - 0 1/);
  await bench.touch("a1");
  assert.ok((await bench.targets()).includes("a7 leave"));
});

test("arrows are drawn and kept, a clock stays out of the comment's field, and a check is shown", async (t) => {
  const bench = await Bench.start(t);
  await bench.openFile("clocks.pgn", "1. e4 {[%clk 0:03:00]} f6 {[%clk 0:02:59]} 2. Qh5+ {Early. [%clk 0:02:58] [%csl Rf7]} *\n");
  await bench.click("#last");
  assert.deepEqual(await bench.texts("#moves :is(.move, bdi)"), ["1. e4", "03:00", "f6", "02:59", "2. Qh5+", "02:58", "Early."]);
  assert.ok(await bench.page.$('[data-check="e8"]'));
  for (const [from, to] of /** @type {const} */ ([["g7", "g6"], ["a2", "a2"], ["a2", "a2"]])) await bench.drag(from, to, "right");
  assert.deepEqual(await bench.page.$$eval("[data-shape]", (all) => all.map((one) => one.getAttribute("data-shape"))), ["Rf7", "Gg7g6"]);
  await bench.fill("#comment", "Too {very} early.");
  assert.match((await bench.text()).replaceAll("\n", " "), /Qh5\+ \{\[%csl Rf7\] \[%cal Gg7g6\] \[%clk 0:02:58\] Too \(very\) early\.\}/);
});

test("a Russian game has Russian letters, and moves are typed in either kind", async (t) => {
  const bench = await Bench.start(t, { language: "ru" });
  await bench.touch("a2 a5");
  await bench.page.type("#typed", "Аa8\nSa3\nхм\n");
  assert.deepEqual([await bench.texts(".move"), await bench.texts("#hint .refusal")], [["1. a5", "Аa8", "2. Кбa3"], ["Это нельзя прочесть как ход."]]);
  await bench.click("#tags summary");
  await bench.fill('[name="Variant"]', "Chess");
  await bench.see("#notice", "от тега Variant зависят ходы");
  for (const [content, words] of /** @type {const} */ ([["", "файл пуст"], ["\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "нет ни одной записи"], [gzipSync("1. e4 e5 *").subarray(0, 15), "повреждён"], [gzipSync(" ".repeat(21e6)), "больше 20 МБ"]])) {
    await bench.openFile("a.pgn", content);
    assert.match(String(await bench.texts("#notice")), new RegExp(words));
  }
  for (const [record, words] of [["AAAA", "ссылка повреждена"], [gzipSync(" ".repeat(21e6)).toString("base64url"), "больше 20 МБ"]]) {
    const linked = await Bench.start(t, { language: "ru", at: `${address}#version=1&record=${record}` });
    assert.match(String(await linked.texts("#notice")), new RegExp(`ничего не изменено: [^(]*${words}`));
  }
});

test("a record is typed into an empty file and deleted, and the file's heading stays", async (t) => {
  const bench = await Bench.start(t);
  await bench.click("#new");
  await bench.choose("An empty file");
  await bench.page.waitForSelector(".cm-focused");
  await bench.page.keyboard.sendCharacter('% Ours\n\n[Event "A"]\n\n1. e4 *\n\n[Event "B"]\n\n1. d4 *\n');
  await bench.see("#tally", "2 records");
  await bench.click("#tab-record", "#previous", "#tags summary", "#remove-record");
  assert.equal(await bench.text(), '% Ours\n\n[Event "B"]\n\n1. d4 *\n');
});

test("after any edits the lists are those of the same text opened anew", async (t) => {
  const bench = await Bench.start(t);
  const lists = () => bench.page.$$eval("#records option, #faults .diagnostic, #tally", (all) => all.map(({ textContent }) => textContent));
  await bench.openFile("edits.pgn", Array.from({ length: 9 }, (_, at) => `[Event "Я🙂 ${at}"]\n\n1. e4+ {🙂} e5 {${"long ".repeat(2000)}} *\n\n`).join(""));
  await bench.page.select("#records", "4");
  await bench.click("#forward");
  await bench.fill("#comment", "🙃");
  await bench.click("#tab-text");
  await bench.page.focus(".cm-content");
  for (const typed of [" {", "} ", '*\n\n[Event "New"]\n\n1. d5', " Ke2"]) {
    await bench.page.keyboard.type(typed);
    await bench.click("#fix-all", "#undo");
    await bench.page.focus(".cm-content");
  }
  await bench.see("#records", "New");
  await bench.page.keyboard.sendCharacter(' *\n\n[Event "Last"]\n\n1. e4+');
  await bench.see("#records", "Last");
  const edited = await lists();
  await bench.openFile("anew.pgn", await bench.text());
  assert.deepEqual(edited, await lists());
});

test("a phone held sideways shows the whole board, its buttons and the tabs", async (t) => {
  const bench = await Bench.start(t, { language: "ru" });
  await bench.page.setViewport({ width: 667, height: 375 });
  for (const selector of ["#board", "#redo", "#now", "#tab-publish"]) {
    const { x, y, width, height } = await bench.box(selector);
    assert.ok(x + width <= 667 && y + height <= 375, selector);
  }
});

test("a teaching diagram without Kings is published too", async (t) => {
  const bench = await Bench.start(t);
  await bench.openFile("lesson.pgn", readFileSync(join(root, "docs/images/lesson.pgn")));
  await bench.click("#tab-publish");
  assert.equal(String((await bench.download("#svg")).content), String(das(["show", "--to", "svg", "docs/images/lesson.pgn"])));
});
