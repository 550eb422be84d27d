// Makes pages with the `das` binary and opens them in headless Chromium, or with
// BROWSER=firefox in Firefox.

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
export const isFirefox = process.env.BROWSER === "firefox";
const browser = await puppeteer.launch(
  isFirefox
    ? { browser: "firefox", executablePath: process.env.FIREFOX ?? "/usr/bin/firefox-esr" }
    : {
        executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
        pipe: true,
        args: [...(process.getuid?.() === 0 ? ["--no-sandbox"] : []), "--disable-gpu", "--disable-background-networking"],
      },
);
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
  return pathToFileURL(makeFile(`${++pages}.html`, edit(html))).href;
}

/**
 * @param {string} name
 * @param {string | Buffer} content
 * @returns {string} its path, which lasts until the tests end
 */
export function makeFile(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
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
   * @param {{ width?: number, language?: string, hasTouch?: boolean, prepare?: () => void }} [options]
   *   `prepare` runs in the page before its own script.
   */
  static async open(test, address, { width = 1280, language = "en", hasTouch = false, prepare } = {}) {
    const context = await browser.createBrowserContext();
    const page = await context.newPage();
    await page.evaluateOnNewDocument((tag) => void Object.defineProperty(navigator, "languages", { value: [tag] }), language);
    if (prepare) await page.evaluateOnNewDocument(prepare);
    /** @type {string[]} */
    const faults = [];
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on("console", (message) => faults.push(message.text()));
    page.on("request", (request) => request.isNavigationRequest() || /^(blob|data):/.test(request.url()) || faults.push(request.url()));
    test.after(async () => {
      await context.close();
      assert.deepEqual(faults, []);
    });
    await page.setViewport({ width, height: 740, hasTouch });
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
