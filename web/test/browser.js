// Makes pages with the `das` binary and opens them in headless Chromium.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { das } from "./das.js";

/** @import { TestContext } from "node:test" */
/** @import { KeyInput, Page } from "puppeteer-core" */

const folder = mkdtempSync(join(tmpdir(), "das-page-"));
const browser = await puppeteer.launch({
  executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
  pipe: true,
  args: ["--no-sandbox", "--disable-gpu", "--disable-background-networking"],
});
let pages = 0;

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/**
 * @param {string[]} args What follows `das show --to html`, with paths from the repository's root.
 * @param {(html: string) => string} [edit]
 * @returns {string} the page's address
 */
export function makePage(args, edit = (html) => html) {
  const html = String(das(["show", "--to", "html", ...args]));
  const path = join(folder, `${++pages}.html`);
  writeFileSync(path, edit(html));
  return pathToFileURL(path).href;
}

/** An open page, which fails its test if it logs an error or asks for any other file. */
export class Tab {
  /** @param {Page} page */
  constructor(page) {
    this.page = page;
  }

  /**
   * @param {TestContext} test
   * @param {string} address
   * @param {number} [width]
   */
  static async open(test, address, width = 1280) {
    const page = await browser.newPage();
    /** @type {string[]} */
    const faults = [];
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on("console", (message) => faults.push(message.text()));
    page.on("request", (request) => request.isNavigationRequest() || faults.push(request.url()));
    test.after(async () => {
      await page.close();
      assert.deepEqual(faults, []);
    });
    await page.setViewport({ width, height: 740 });
    await page.goto(address);
    return new Tab(page);
  }

  /** @param {...KeyInput} keys */
  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /**
   * @param {string} selector
   * @returns {Promise<string[]>} the text of each match that can be seen
   */
  texts(selector) {
    return this.page.$$eval(selector, (all) =>
      all.filter((one) => one.checkVisibility()).map((one) => (one.textContent ?? "").replaceAll("\u00a0", " ")),
    );
  }

  /** @returns {Promise<string | undefined>} the move that the board shows */
  async move() {
    return (await this.texts("#moves [aria-current]"))[0];
  }

  /** @returns {Promise<string[]>} each man on the board, as `white King on e1` */
  men() {
    return this.page.$$eval("#board title", (all) => all.map((one) => one.textContent ?? ""));
  }

  /** @returns {Promise<(string | null)[]>} */
  marked() {
    return this.page.$$eval('#board [href="#mark"]', (all) => all.map((one) => one.getAttribute("data-square")));
  }

  /** @param {string} selector */
  async box(selector) {
    const box = await (await this.page.$(selector))?.boundingBox();
    assert.ok(box, `${selector} is not shown`);
    return box;
  }
}
