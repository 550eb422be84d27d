// Saved work and links, of this release and of others.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { address, Bench } from "./bench.js";

/** @type {{ link: string, storage: Record<string, string> }} */
const first = JSON.parse(readFileSync(new URL("version-1.json", import.meta.url), "utf8"));
const GAME = '[Event "Клуб"]\n[Variant "Das"]\n\n1. a5 j6 (1... e6 {Или так.}) 2. Sa3 *\n';

/**
 * Opens the workbench in a browser that has stored this.
 * @param {import("node:test").TestContext} t
 * @param {Record<string, string>} storage
 */
async function startWith(t, storage) {
  const bench = await Bench.start(t);
  await bench.page.evaluateOnNewDocument((storage) => {
    localStorage.clear();
    Object.assign(localStorage, storage);
  }, storage);
  await bench.reload();
  return bench;
}

const storedBy = (/** @type {Bench} */ bench) => bench.page.evaluate(() => ({ ...localStorage }));

test("the work and the links of the first release open", async (t) => {
  const bench = await startWith(t, first.storage);
  assert.deepEqual([await bench.move(), await bench.text()], ["1… e6", GAME.replaceAll("\n", "\r\n")]);
  await bench.click("#tab-compose", "#collect");
  await bench.choose("клуб.pgn");
  await bench.see("#notice", "Added");
  assert.match(await bench.text(), /Rulings "S5=slide"[^]*9\(Ns\) w[^]*Stipulation "#1"[^]*Author "Иванов"/);
  const linked = await Bench.start(t, { at: address + first.link });
  assert.deepEqual([await linked.move(), await linked.text()], ["1… e6", GAME]);
});

test("all that is stored or linked says its version, and a later one is left alone", async (t) => {
  const bench = await Bench.start(t);
  await bench.click("#tab-compose", "#initial", "#tab-publish");
  assert.match(await bench.link("#link-game"), /#version=1&record=/);
  assert.deepEqual(Object.values(await storedBy(bench)).map((value) => JSON.parse(value).version), [1, 1, 1, 1]);

  const later = Object.fromEntries(Object.entries(first.storage).map(([key, value]) => [key, value.replace('"version":1', '"version":2')]));
  const older = await startWith(t, later);
  assert.match(String(await older.texts("#notice")), /saved by a newer workbench/);
  await older.click("#tab-compose", "#initial");
  const stored = await storedBy(older);
  assert.deepEqual({ ...stored, ...later }, stored);
  const linked = await Bench.start(t, { at: address + first.link.replace("version=1", "version=2") });
  assert.match(String(await linked.texts("#notice")), /link was made by a newer workbench/);
});

test("the file that does not fit is named and saved, and is kept once there is room", async (t) => {
  const bench = await Bench.start(t);
  const large = `${"%".repeat(999)}\n`.repeat(3000) + "1. e4 *\n";
  await bench.openFile("fits.pgn", large);
  await bench.openFile("too much.pgn", large);
  await bench.page.select("#files", await bench.page.$eval("option::-p-text(fits.pgn)", (option) => String(option.getAttribute("value"))));
  assert.deepEqual([await bench.texts("#unkept-names"), (await bench.download("#save-unkept")).name], [["too much.pgn"], "too much.pgn"]);
  await bench.click("#tab-publish", "#discard");
  await bench.choose("Remove it");
  await bench.page.waitForSelector("#unkept", { hidden: true });
});

test("a reload keeps the tab, a new name and a tag that is still being typed", async (t) => {
  const bench = await Bench.start(t);
  await bench.click("#tags summary", '[name="Event"]');
  await bench.page.keyboard.type("Cup");
  await bench.reload();
  await bench.click("#tab-publish");
  await bench.fill("#file-name", "cup.pgn");
  await bench.reload();
  const { name, content } = await bench.download("#save");
  assert.deepEqual([name, String(content).split("\n")[0], await bench.texts("#convert")], ["cup.pgn", '[Event "Cup"]', ["Save normalised"]]);
});
