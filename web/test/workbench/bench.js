// The built workbench in a browser, from `file://`, with the gestures that its tests share.

import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { makeFile, Tab } from "../browser.js";
import { root } from "../das.js";

/** @import { TestContext } from "node:test" */

export const address = pathToFileURL(join(root, "web/dist/das.html")).href;

export class Bench extends Tab {
  /**
   * @param {TestContext} test
   * @param {Parameters<typeof Tab.open>[2] & { at?: string }} [options]
   */
  static async start(test, options = {}) {
    const bench = new Bench((await Tab.open(test, options.at ?? address, options)).page);
    await bench.page.waitForSelector("[data-ready]");
    return bench;
  }

  async reload() {
    await this.page.reload();
    await this.page.waitForSelector("[data-ready]");
  }

  /** @param {...string} selectors */
  async click(...selectors) {
    for (const selector of selectors) await this.page.click(selector);
  }

  /** @param {string} square */
  async centre(square) {
    const { x, y, width, height } = await this.box(`[data-cell="${square}"]`);
    return /** @type {const} */ ([x + width / 2, y + height / 2]);
  }

  /** @param {string} squares Their names, with spaces between. */
  async touch(squares) {
    for (const square of squares.split(" ")) await this.page.mouse.click(...(await this.centre(square)));
  }

  /**
   * @param {string} from
   * @param {string} to
   * @param {"left" | "right"} button
   */
  async drag(from, to, button = "left") {
    await this.page.mouse.move(...(await this.centre(from)));
    await this.page.mouse.down({ button });
    await this.page.mouse.move(...(await this.centre(to)), { steps: 3 });
    await this.page.mouse.up({ button });
  }

  /** @param {string} words A part of one answer to the question that is open. */
  async choose(words) {
    await (await this.page.waitForSelector(`#choice[open] .option::-p-text(${JSON.stringify(words)})`))?.click();
  }

  /** @returns {Promise<string[]>} each target that is shown, as `a3 board` */
  targets() {
    return this.page.$$eval("[data-target]", (all) =>
      all.map((one) => `${one.getAttribute("data-target")} ${one.getAttribute("href")?.replace("#target-", "")}`).sort(),
    );
  }

  /**
   * @param {string} selector
   * @param {string} value
   */
  async fill(selector, value) {
    await this.page.$eval(selector, (field) => {
      /** @type {HTMLInputElement} */ (field).focus();
      /** @type {HTMLInputElement} */ (field).select();
    });
    await this.page.keyboard.type(value);
    await this.press("Tab");
  }

  /**
   * @param {string} selector
   * @param {string} words
   */
  async see(selector, words) {
    await this.page.waitForFunction((selector, words) => document.querySelector(selector)?.textContent?.includes(words), {}, selector, words);
  }

  /**
   * Picks a file, and waits until it is open or refused.
   * @param {string} name
   * @param {string | Buffer} content
   */
  async openFile(name, content) {
    await (await this.page.$("input#picker"))?.uploadFile(makeFile(name, content));
    await this.page.waitForFunction(() => document.querySelector("input[type=file]") && !(/** @type {HTMLInputElement} */ (document.getElementById("picker")).value));
  }

  /**
   * Presses a button, and catches what the browser would have saved.
   * @param {string} selector
   * @returns {Promise<{ name: string, content: Buffer }>}
   */
  async download(selector) {
    const [name, url] = await this.page.$eval(selector, (button) => {
      const create = URL.createObjectURL;
      /** @type {Blob} */
      let blob;
      URL.createObjectURL = (object) => create((blob = /** @type {Blob} */ (object)));
      return /** @type {Promise<[string, string]>} */ (new Promise((resolve) => {
        HTMLAnchorElement.prototype.click = function () {
          const reader = new FileReader();
          reader.onload = () => resolve([this.download, String(reader.result)]);
          reader.readAsDataURL(blob);
        };
        /** @type {HTMLElement} */ (button).click();
      }));
    });
    return { name, content: Buffer.from(url.slice(url.indexOf(",") + 1), "base64") };
  }

  /** @param {string} text */
  async paste(text) {
    await this.page.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);
  }

  /**
   * @param {string} button
   * @returns {Promise<string>} the link that it makes
   */
  async link(button) {
    await this.page.$eval("input#link", (link) => (link.value = ""));
    await this.click(button);
    return String(await (await this.page.waitForFunction(() => Reflect.get(Object(document.querySelector("input#link:not([hidden])")), "value"))).jsonValue());
  }

  /** @returns {Promise<string>} the open file's whole text */
  async text() {
    return String((await this.download("#save")).content);
  }
}
