// The five things that the workbench is for. These run in Firefox too.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { makeFile, Tab } from "../browser.js";
import { das, root } from "../das.js";
import { Bench } from "./bench.js";

test("a game is recorded by clicks and drags, annotated, undone, and survives a reload", async (t) => {
  const bench = await Bench.start(t);
  await bench.touch("a2");
  assert.deepEqual(await bench.targets(), ["a3 move", "a4 move", "a5 move"]);
  await bench.touch("a5");
  await bench.drag("j9", "j6");
  await bench.touch("a1 a3 j6 j5 l1");
  assert.ok((await bench.targets()).includes("a3 board"));
  assert.match(String(await bench.texts("#hint")), /white Amazon.*enters the board.*boards a Ship/);
  await bench.touch("a3 i9 i8 a3 b3");
  assert.deepEqual((await bench.texts(".option small")).sort(), ["Ab3", "Tb3"]);
  await bench.choose("alone leaves");
  await bench.see("#now", "Ab3");
  await bench.click("#back");
  await bench.drag("a3", "b4");
  assert.match(String(await bench.texts("#hint .refusal")), /diagonal|captur/);
  await bench.drag("a3", "e3");
  await bench.click("#nags button", "#promote");
  await bench.fill("#comment", "A <b>fine</b> move");
  await bench.click("#tags summary");
  await bench.fill('#tag-rows [name="White"]', 'Иванов "Ш"');
  await bench.click("#undo");
  assert.match(await bench.text(), /\[White "\?"\]/);
  await bench.click("#redo");
  await bench.reload();
  const text = await bench.text();
  assert.match(text, /\[White "Иванов \\"Ш\\""\]/);
  assert.match(text.replaceAll("\n", " "), /1\. a5 j6 2\. Sa3 j5 3\. Aa3T i8 4\. Te3 \$1 \{A <b>fine<\/b> move\} \(4\. Ab3\) \* +$/);
  assert.equal(String(das(["fmt"], text)), text);
  assert.deepEqual(await bench.texts("#moves .comment"), ["A <b>fine</b> move"]);
});

test("a file is checked as it is typed in, mended by a click, and saved converted", async (t) => {
  const bench = await Bench.start(t);
  await bench.openFile("club.pgn", '[Variant "Chess"]\r\n\r\n1. e4 d5 2. ed5 Qxd5 3. Nc4 Qa5 *\r\n');
  await bench.click("#tab-text");
  assert.deepEqual(await bench.texts("#faults b"), ["error[illegal-move]", "warning[capture-mark]"]);
  await bench.click("#faults .warning .fix", "#faults .error .where");
  assert.deepEqual(await bench.texts("#now"), ["After 2… Qxd5 · White to move"]);
  await bench.page.keyboard.type("Nc3");
  await bench.see("#tally", "0 errors, 0 warnings");
  assert.ok((await bench.men()).includes("white Knight on c3"));
  await bench.press("Home");
  await bench.see("#now", "First position");
  assert.equal(await bench.text(), '[Variant "Chess"]\r\n\r\n1. e4 d5 2. exd5 Qxd5 3. Nc3 Qa5 *\r\n');
  const mended = (await bench.text()).replaceAll("\r", "");
  await bench.click("#tab-publish");
  assert.equal(String((await bench.download("#convert")).content), String(das(["fmt"], mended)));
  await bench.page.select("#notation", "lan");
  await bench.page.select("#letters", "ru");
  assert.match(String((await bench.download("#convert")).content), /3\. Кb1-c3 Фd5-a5/);
  await bench.page.select("#letters", "");
  await bench.page.select("#format", "jsonl");
  const { name, content } = await bench.download("#convert");
  // Only the command line says where a record came from.
  const converted = String(das(["convert", "--to", "jsonl"], mended)).replace('"file":"<stdin>","game":1,', "");
  assert.deepEqual([name, String(content)], ["club.jsonl", converted]);
});

test("a problem is set up, solved with its cook, mended and collected", async (t) => {
  const bench = await Bench.start(t);
  await bench.click("#tab-compose");
  for (const [man, squares] of /** @type {const} */ ([["k", "a10"], ["K", "b8"], ["(Ns)", "j1"], ["R", "i1"], ["c", "r10"], ["erase", "r10"]])) {
    await bench.click(`[data-choice="${man}"]`);
    await bench.touch(squares);
  }
  await bench.fill("#stipulation", "#1");
  await bench.click("#solve");
  await bench.see("#verdict", "unsound");
  assert.deepEqual((await bench.texts("#solution .move")).sort(), ["1. Fj10#!", "1. Ri10#!"]);
  await bench.click("#solution .move::-p-text(Ri10)");
  assert.ok((await bench.men()).includes("white Rook on i10"));
  await bench.click('[data-choice="R"]');
  await bench.touch("i1");
  assert.deepEqual(await bench.texts("#verdict, #solution"), []);
  await bench.click("#solve");
  await bench.see("#verdict .badge", "sound");
  await bench.click("#collect");
  await bench.choose("A new collection");
  await bench.see("#notice", "problems.pgn");
  const text = await bench.text();
  assert.match(text, /FEN "k9\/10\/1K8\/10\/10\/10\/10\/10\/10\/9\(Ns\) w - - 0 1"[^]*1\. Fj10#/);
  assert.equal(JSON.parse(String(das(["solve", "--format", "json"], text))).verdict, "sound");
});

test("diagrams, the page, the booklet and links are published", async (t) => {
  const bench = await Bench.start(t);
  const records = `${readFileSync(join(root, "web/test/problems.pgn"))}\n[Variant "Das"]\n\n1. e5+ e6 (1... d6 2. exd6) *\n`;
  await bench.openFile("mixed.pgn", records);
  await bench.see("#records", "unsound");
  assert.match(String((await bench.download("#svg")).content), /First Composer[^]*#1/);
  await bench.page.select("#records", "2");
  await bench.click("#moves .move::-p-text(exd6)", "#tab-publish");
  const svg = String((await bench.download("#svg")).content);
  assert.match(svg, /^<svg [^]*white pawn on d6/);
  const png = (await bench.download("#png")).content;
  assert.deepEqual([png.toString("latin1", 1, 4), png.readUInt32BE(16), png.length > 50_000], ["PNG", 3 * Number(/width="(\d+)"/.exec(svg)?.[1]), true]);

  const links = [await bench.link("#link-game"), await bench.link("#link-position")];
  const pages = [await bench.download("#page"), await bench.download("#booklet")];
  const [viewer, booklet] = pages.map(({ name, content }) => pathToFileURL(makeFile(name, content)).href);
  assert.deepEqual(await (await Tab.open(t, `${viewer}#game=3`)).texts(".move, .diagnostic"), ["1. e5", "e6", "1… d6", "2. exd6"]);
  const sheet = await Tab.open(t, String(booklet));
  await sheet.page.waitForSelector(".card:last-child svg");
  assert.deepEqual(await sheet.texts(".card .badge"), ["sound", "unsound"]);
  for (const [index, at] of links.entries()) {
    const linked = await Bench.start(t, { at });
    assert.ok((await linked.men()).includes("white pawn on d6"));
    assert.equal(await linked.move(), ["2. exd6", undefined][index]);
  }
});

test("it speaks Russian where the browser does, and remembers the switch", async (t) => {
  const bench = await Bench.start(t, { language: "ru" });
  await bench.touch("e2 e6");
  assert.deepEqual(await bench.texts("#hint .refusal, #now"), ["Начальная позиция · ход белых", "Пробег пешки не может пересечь среднюю линию."]);
  await bench.click("#open-help");
  assert.match(String(await bench.texts("#rules h1, .legend b")), /Корабль.*Дас-шахматы: правила/);
  await bench.click("#close-help");
  await bench.openFile("problems.pgn", readFileSync(join(root, "web/test/problems.pgn")));
  await bench.click("#tab-text");
  await bench.see("#faults", "Побочное решение");
  assert.deepEqual(await bench.texts("#tally"), ["2 записи, 1 ошибка, 0 замечаний"]);
  await bench.click("#language");
  await bench.reload();
  await bench.see("#faults", "error[cook]");
  assert.deepEqual(await bench.texts("#new"), ["New"]);
});
