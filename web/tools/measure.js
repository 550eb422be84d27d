// Measures the built workbench in headless Chromium, and prints the rows of docs/performance.md.
// DAS names the optimised binary that its solver is compared with.

import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root } from "../test/das.js";
import { Bench } from "../test/workbench/bench.js";

const RUNS = 5;
const PROBLEMS = /** @type {const} */ ([
  ["2r1k2C2/3n6/1(As)2B4K/B9/5N4/10/10/10/10/10 w - - 0 1", "#4"],
  ["r2qkb1r/pp2nppp/3p4/2pNN1B1/2BnP3/3P4/PPP2PPP/R2bK2R b KQkq - 1 1", "#5"],
]);

/** @param {(run: number) => Promise<number>} measure */
async function median(measure, runs = RUNS) {
  const times = [];
  for (let run = 0; run < runs; run++) times.push(await measure(run));
  return Math.round(times.sort((one, other) => one - other)[runs >> 1] ?? NaN);
}

/** Notes when the page is ready, and how long each keystroke takes to reach the list of diagnostics. */
function watch() {
  let pressed = 0;
  addEventListener("keydown", ({ timeStamp }) => (pressed = timeStamp), true);
  new MutationObserver((changes) => {
    for (const { target, attributeName } of changes) {
      if (attributeName === "data-ready") Reflect.set(window, "readyMs", performance.now());
      if (target instanceof Element && target.id === "tally") requestAnimationFrame(() => Reflect.set(window, "keyMs", performance.now() - pressed));
    }
  }).observe(document, { subtree: true, childList: true, attributeFilter: ["data-ready"] });
}

test("measure", async (t) => {
  const bench = await Bench.start(t, { prepare: watch });
  const take = async (/** @type {string} */ name) => {
    const value = await (await bench.page.waitForFunction((name) => Reflect.get(window, name), {}, name)).jsonValue();
    await bench.page.evaluate((name) => Reflect.deleteProperty(window, name), name);
    return Number(value);
  };
  console.log(`| Size | ${(statSync(join(root, "web/dist/das.html")).size / 1e6).toFixed(1)} MB |`);
  console.log(`| Ready after loading | ${await median(() => bench.reload().then(() => take("readyMs")))} ms |`);

  await (await bench.page.$("input#picker"))?.uploadFile(join(root, "tests/data/das/games.pgn"));
  await bench.see("#tally", "1000 records");
  await bench.page.select("#records", "500");
  await bench.click("#last", "#tab-text");
  await bench.page.focus(".cm-content");
  await take("keyMs");
  const keystroke = await median((run) => bench.press(run % 2 ? "Backspace" : "9").then(() => take("keyMs")), 21);
  console.log(`| From a keystroke to its diagnostics, in 1,000 games | ${keystroke} ms |`);

  await bench.click("#tab-compose", "#particulars summary");
  for (const [fen, stipulation] of PROBLEMS) {
    await bench.fill("#fen", fen);
    await bench.fill("#stipulation", stipulation);
    const own = await median(() => bench.page.evaluate(() => new Promise((resolve) => {
      const start = performance.now();
      document.getElementById("solve")?.click();
      new MutationObserver(() => resolve(performance.now() - start)).observe(Object(document.getElementById("verdict")), { childList: true });
    })), 3);
    const native = await median(async () => {
      const start = performance.now();
      spawnSync(String(process.env.DAS), ["solve", "-j1", "--format", "pgn", "--fen", fen, "--stipulation", stipulation]);
      return performance.now() - start;
    }, 3);
    console.log(`| Solving ${stipulation} in \`${fen}\` | ${own} ms, ${(own / native).toFixed(1)} times the command's ${native} ms |`);
  }
});
