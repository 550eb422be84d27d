// The page as a reader uses it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { makeFile, makePage, Tab } from "./browser.js";

const games = makePage(["web/test/games.pgn"]);
const problems = makePage(["web/test/problems.pgn"]);

test("keys step through a game and its variations", async (t) => {
  const tab = await Tab.open(t, games);
  assert.equal((await tab.men()).length, 44);
  await tab.press("End", "ArrowLeft");
  assert.equal(await tab.move(), "3. Aa3T!");
  assert.deepEqual(await tab.marked(), ["a3", "l1"]);
  assert.ok((await tab.men()).includes("white Transport (white Amazon on a white Ship) on a3"));
  await tab.press("ArrowLeft", "ArrowDown");
  assert.equal(await tab.move(), "2… Sa8");
  await tab.press("ArrowRight", "ArrowDown", "ArrowRight");
  assert.equal(await tab.move(), "3. e4");
  assert.deepEqual((await tab.men()).filter((man) => / (e[2-5]|a[78])$/.test(man)), ["white pawn on e4", "black Ship on a8"]);
  await tab.press("ArrowLeft", "ArrowDown");
  assert.equal(await tab.move(), "2… b6");
  await tab.press("Home");
  assert.deepEqual(await tab.texts("#now"), ["First position · White to move"]);
  assert.deepEqual(await tab.texts(".comment"), ["The Ship comes out."]);
});

test("castling and en passant change all their squares", async (t) => {
  const tab = await Tab.open(t, `${games}#game=2&ply=4`);
  assert.deepEqual(await tab.texts(".move"), ["20… d5", "21. exd6", "Kd7", "22. O-O"]);
  assert.deepEqual(await tab.men(), ["white Rook on f1", "white King on g1", "white pawn on d6", "black King on d7"]);
});

test("the buttons, the board and the moves take clicks", async (t) => {
  const tab = await Tab.open(t, games);
  const { x, y, width, height } = await tab.box("#board");
  for (const across of [0.8, 0.8, 0.8, 0.2]) await tab.page.mouse.click(x + width * across, y + height / 2);
  assert.equal(await tab.move(), "a6");
  for (const [selector, move] of [["#forward", "2. Sa3"], ["#last", "Sg7"], ["#back", "3. Aa3T!"], [".variation .move", "2… Sa8"], ["#first"]]) {
    await tab.page.click(String(selector));
    assert.equal(await tab.move(), move);
  }
});

test("flipping turns the board by half, outside squares too", async (t) => {
  const isAmazonAtBottomLeft = async (/** @type {Tab} */ tab) => {
    const [amazon, queen] = [await tab.box('[data-square="l1"]'), await tab.box('[data-square="e10"]')];
    return [amazon.x < queen.x, amazon.y > queen.y];
  };
  const tab = await Tab.open(t, games);
  assert.deepEqual(await isAmazonAtBottomLeft(tab), [true, true]);
  await tab.press("f");
  assert.deepEqual(await isAmazonAtBottomLeft(tab), [false, false]);
  assert.deepEqual(await isAmazonAtBottomLeft(await Tab.open(t, makePage(["--flip", "web/test/games.pgn"]))), [false, false]);
});

test("the address links to any move, and a bad link says so", async (t) => {
  const tab = await Tab.open(t, `${games}#game=1&line=1&ply=5`);
  await tab.press("ArrowDown");
  await tab.page.waitForFunction(() => location.hash === "#game=1&line=2&ply=5");
  await tab.page.reload();
  assert.equal(await tab.move(), "3. e4");
  await tab.page.click('#list [href="#game=2"]');
  await tab.page.goBack();
  await tab.page.waitForSelector("#moves [aria-current]");
  assert.equal(await tab.move(), "3. e4");
  for (const [fragment, missing] of [["#game=1&ply=99", "move"], ["#game=x", "record"]]) {
    const lost = await Tab.open(t, games + fragment);
    assert.match(String(await lost.texts("#notice")), new RegExp(`no such ${missing}`));
  }
});

test("the list is searched and walked by keyboard alone", async (t) => {
  const tab = await Tab.open(t, games);
  for (const [query, found] of Object.entries({ "WEISS board": "1", invalid: "3", valid: "1,2,5", error: "3", warning: "3,4", zzz: "", white: "2,3" })) {
    await tab.page.reload();
    await tab.press("/");
    await tab.page.keyboard.type(query);
    assert.equal(String(await tab.texts(".place")), found, query);
  }
  await tab.press("ArrowDown", "ArrowDown", "Enter");
  assert.deepEqual(await tab.texts("#heading bdi"), ["Faults"]);
  await tab.press("p", "ArrowRight");
  assert.equal(await tab.move(), "20… d5");
  await tab.press("?");
  assert.equal((await tab.texts("#legend li")).length, 15);
  await tab.press("Escape");
  assert.deepEqual(await tab.texts("#legend"), []);
});

test("each diagnostic stands at its move, and the source is shown", async (t) => {
  const tab = await Tab.open(t, `${games}#game=3`);
  assert.deepEqual(await tab.texts(".move, .diagnostic b"), [
    "1. e4", "e5", "1… c5", "error[illegal-move]", "2. Nf3", "warning[check-mark]", "2… Nc6", "error[illegal-move]",
  ]);
  await tab.page.click(".variation .diagnostic button");
  assert.ok((await tab.men()).includes("black pawn on c5"));
  assert.ok((await tab.marked()).includes("e3"));
  assert.match(String(await tab.texts("pre")), /3\. Bb6 a6 \*$/);
  await tab.press("n");
  assert.deepEqual(await tab.texts("#heading .badge, #board"), ["not checked"]);
  assert.match(String(await tab.texts("pre")), /1\. e4 <b>e5<\/b> \*$/);
});

test("a record's text stays text", async (t) => {
  const tab = await Tab.open(t, `${games}#game=5`);
  assert.deepEqual(await tab.texts("#heading h2"), [`</script><img src=x onerror='document.title=1'> – &amp; "quoted"`]);
  assert.match(String(await tab.texts(".comment")), /^<\/script><h1 id="injected">/);
  assert.equal(await tab.page.$('img, #injected, a:not([href^="#"])'), null);
  assert.equal(await tab.page.title(), "games.pgn");
});

test("a solution stays hidden until it is asked for", async (t) => {
  const tab = await Tab.open(t, problems);
  await tab.page.waitForSelector(".card:last-child svg");
  assert.deepEqual(await tab.texts(".card h3"), ["1. First Composer", "2. Second Composer"]);
  assert.deepEqual(await tab.texts(".card .facts, .card .terms b"), ["sound(2+1)", "#1", "unsound(3+1)", "#1"]);
  assert.deepEqual(await tab.texts(".move, .diagnostic"), []);
  await tab.page.click(".card:last-child summary");
  assert.match(String(await tab.texts(".diagnostic")), /error\[cook\].*Rg8/);
  await tab.page.click(".card h3 a");
  await tab.press("ArrowRight", "End");
  assert.deepEqual([await tab.texts(".move"), await tab.marked()], [[], []]);
  await tab.press("s", "ArrowRight");
  assert.deepEqual([await tab.move(), await tab.texts("#now")], ["1. Fj10#", ["After 1. Fj10# · checkmate"]]);
  await tab.press("s");
  assert.deepEqual([await tab.texts(".move"), await tab.marked()], [[], []]);
});

test("a problem that prints no solution has the solver's, and a file's header stands apart", async (t) => {
  const tab = await Tab.open(t, makePage(["web/test/unprinted.pgn"]));
  await tab.press("s");
  assert.deepEqual(await tab.texts(".aside, .comment, .found"), ["The record prints no solution. The solver finds:", "A header.", "A hint."]);
  await tab.press("ArrowRight");
  assert.deepEqual([await tab.move(), await tab.marked()], ["1. Ra8#!", ["a1", "a8"]]);
});

test("problems print six to a page, and their solutions after them", async (t) => {
  const tab = await Tab.open(t, makePage(Array(6).fill("web/test/problems.pgn")));
  for (const format of /** @type {const} */ (["a4", "letter"])) {
    const pdf = Buffer.from(await tab.page.pdf({ format })).toString("latin1");
    assert.equal(pdf.match(/\/Type \/Page\b/g)?.length, 3, format);
  }
  await tab.page.emulateMediaType("print");
  assert.equal((await tab.texts(".card svg")).length, 12);
  assert.equal((await tab.texts("#solutions .move")).length, 12);
  assert.deepEqual(await tab.texts(".card .move, button, #search"), []);
});

test("a phone shows the board and its buttons, and nothing sticks out", async (t) => {
  for (const address of [games, `${games}#game=3`, `${games}#game=5`, problems]) {
    const tab = await Tab.open(t, address, { width: 360 });
    assert.ok(await tab.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), address);
    if (address === problems) continue;
    const [board, button] = [await tab.box("#board"), await tab.box("#forward")];
    assert.ok(board.width >= 340 && button.height >= 44 && button.y + button.height <= 740, address);
  }
});

test("a phone held sideways shows the whole board, its buttons and the moves", async (t) => {
  const tab = await Tab.open(t, games);
  await tab.page.setViewport({ width: 667, height: 375 });
  for (const selector of ["#board", "#copy", ".move"]) {
    const { x, y, width, height } = await tab.box(selector);
    assert.ok(x + width <= 667 && y + height <= 375, selector);
  }
});

test("any of 1,000 games can be reached, and only a part of the list is made", async (t) => {
  const tab = await Tab.open(t, `${makePage(["tests/data/das/games.pgn"])}#game=1000`);
  assert.deepEqual(await tab.texts("#found, #list [aria-current] .place"), ["1000 records", "1000"]);
  await tab.press("End");
  assert.equal(await tab.move(), (await tab.texts(".move")).at(-1));
  await tab.page.click("#earlier");
  await tab.page.click("#more");
  const places = await tab.texts(".place");
  assert.deepEqual([places[0], places.length], ["601", 400]);
});

test("a page that was cut short says so", async (t) => {
  assert.deepEqual(await (await Tab.open(t, games)).texts(".notice"), []);
  const tab = await Tab.open(t, makePage(["web/test/games.pgn"], (html) => html.slice(0, html.lastIndexOf('"tags"'))));
  assert.match(String(await tab.texts(".notice")), /cut short/);
  assert.equal((await tab.texts(".place")).length, 4);
});

/**
 * @param {string} text
 * @param {...string} options
 */
const pageOf = (text, ...options) => makePage([...options, makeFile("records.pgn", text)]);

test("the page speaks the browser's language, and has a switch", async (t) => {
  const tab = await Tab.open(t, `${games}#game=3`, { language: "ru-RU" });
  assert.deepEqual(await tab.texts("#now, #found, #heading .badge"), ["5 записей", "ошибка", "Начальная позиция · ход белых"]);
  assert.match(String(await tab.texts(".diagnostic p")), /^ошибка\[illegal-move\] Невозможный ход,/);
  assert.ok((await tab.men()).includes("белая Ладья на a1"));
  await tab.press("?");
  assert.match(String(await tab.texts("#legend dt")), /Пират.*Nb5T.*Ta7.*KS, KR, KT, KF/);
  await tab.press("Escape");
  await tab.page.click("#language");
  assert.deepEqual(await tab.texts("#now, #found, #print"), ["Print", "5 records", "First position · White to move"]);
});

test("a fairy problem hides its solution too", async (t) => {
  const tab = await Tab.open(t, pageOf('[FEN "k7/8/1K6/8/8/8/8/7G w - - 0 1"]\n[Stipulation "#1"]\n\n1. Gh8# *\n'));
  assert.doesNotMatch(await tab.page.evaluate(() => document.body.innerText), /Gh8/);
  assert.match(String(await tab.texts("#heading .notice")), /7G/);
  await tab.press("s");
  assert.match(String(await tab.texts("pre")), /Gh8/);
});

test("after a click in the list the arrows stay in the game, and N leaves a trail", async (t) => {
  const tab = await Tab.open(t, `${games}#game=2`);
  await tab.page.click('#list [href="#game=1"]');
  await tab.press("ArrowDown", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowDown");
  assert.equal(await tab.move(), "2… Sa8");
  await tab.press("n", "n");
  await tab.page.evaluate(() => history.go(-2));
  await tab.page.waitForSelector("#moves [aria-current]");
  assert.equal(await tab.move(), "2… Sa8");
});

test("Back finds its place on the sheet", async (t) => {
  for (const width of [1280, 360]) {
    const tab = await Tab.open(t, makePage(Array(12).fill("web/test/problems.pgn")), { width });
    await tab.page.$eval(".card:nth-child(20)", (card) => card.scrollIntoView({ block: "center" }));
    await tab.page.waitForSelector(".card:nth-child(20) svg");
    const before = await tab.box(".card:nth-child(20)");
    await tab.page.$eval(".card:nth-child(20) h3 a", (link) => link.click());
    await tab.page.waitForSelector("#viewer", { visible: true });
    await tab.page.goBack();
    await tab.page.waitForSelector("#booklet", { visible: true });
    assert.deepEqual(await tab.box(".card:nth-child(20)"), before);
  }
});

test("a move keeps its signs, and the page owns up to what it corrected or cut", async (t) => {
  const record = '[Result "1-0"]\n[Variant "Chess"]\n\n1. e4+? $11 e5 $36 2. Ke3 Nc6 1-0\n';
  const tab = await Tab.open(t, pageOf(record));
  assert.deepEqual(await tab.texts(".move, .nag, .written code"), ["1. e4? =", "e4+", "1… e5", " (White: initiative)"]);
  assert.match(String(await tab.texts("#moves")), /shown only up to this error.*The record gives the result 1-0$/);
  await tab.press("e");
  assert.deepEqual(await tab.texts("[aria-current].diagnostic b"), ["error[illegal-move]"]);
  await tab.page.waitForFunction(() => location.hash === "#game=1&ply=2&diagnostic=2");
  await tab.page.reload();
  assert.ok((await tab.marked()).includes("e3"));
  const bare = await Tab.open(t, pageOf(record, "--errors-only"));
  assert.deepEqual(await bare.texts(".diagnostic b"), ["error[illegal-move]"]);
});

test("a phone shows a problem's moves without scrolling", async (t) => {
  const tab = await Tab.open(t, `${problems}#game=1&ply=1`);
  await tab.page.setViewport({ width: 360, height: 640 });
  const { y, height } = await tab.box(".move");
  assert.ok(y + height <= 640, `${y + height}`);
});

test("arrows are drawn on the board, but give no solution away", async (t) => {
  const shapes = (/** @type {Tab} */ tab) => tab.page.$$eval("[data-shape]", (all) => all.map((one) => one.getAttribute("data-shape")));
  const tab = await Tab.open(t, pageOf('[FEN "k7/8/1K6/8/8/8/8/7R w - - 0 1"]\n[Stipulation "#1"]\n\n{Up. [%cal Gh1h8,Gh1z9] [%csl Ra8]} 1. Rh8# *\n'));
  assert.deepEqual(await shapes(tab), []);
  await tab.press("s");
  assert.deepEqual([await shapes(tab), await tab.texts("#moves bdi")], [["Ra8", "Gh1h8"], ["Up."]]);
});

test("a teaching diagram without Kings is drawn with its arrows", async (t) => {
  const tab = await Tab.open(t, makePage(["docs/images/lesson.pgn"]));
  assert.ok((await tab.men()).includes("white Valkyrie on e5"));
  assert.ok(await tab.page.$('[data-shape="Ge5f7"]'));
});

test("a problem's terms are put into Russian, and its own words are left alone", async (t) => {
  const problem = (/** @type {string} */ turn, /** @type {string} */ tags) => `[FEN "k7/8/1K6/8/8/8/8/6RR ${turn} - - 0 1"]\n${tags}\n\n*\n\n`;
  const problems = [
    problem("w", '[Stipulation "#1"] [Solutions "2"]'),
    problem("b", '[Stipulation "h#1"] [Solutions "2.1"]'),
    problem("b", '[Stipulation "#1"]'),
    problem("b", '[Stipulation "#1"] [Condition "Circe in 2 solutions"]'),
    problem("w", '[Stipulation "h#1"] [Condition "Circe"]'),
  ];
  const tab = await Tab.open(t, pageOf(problems.join("")), { language: "ru" });
  await tab.page.emulateMediaType("print");
  await tab.page.pdf();
  assert.deepEqual(await tab.texts(".card .terms b"), ["#1, 2 решения", "h#1, решений: 2.1", "#1, ход чёрных", "#1, Circe in 2 solutions, ход чёрных", "h#1, Circe"]);
});

test("the words of a printed solution are put into Russian", async (t) => {
  const tab = await Tab.open(t, makePage(["samples/problems/classics.pgn", "samples/problems/das.pgn"]), { language: "ru" });
  await tab.page.pdf();
  const words = await tab.page.$$eval("#solutions .play", (rows) => rows.flatMap((row) => [...row.childNodes].map((part) => part.nodeValue?.trim() ?? "")));
  const said = [...new Set(words)].filter((word) => /\p{L}/u.test(word)).sort();
  assert.deepEqual(said, ["(дуаль)", "Иллюзорная игра", "Ложные следы", "Ложный след", "Решение", "но", "угроза:"]);
});

test("a record's zugzwang is put into Russian, and its other comments stay", async (t) => {
  const problem = '[FEN "kbK5/pp6/1P6/8/8/8/8/R7 w"] [Stipulation "#2"] 1. Ra6! {zugzwang} bxa6 {Try} 2. b7# *';
  const tab = await Tab.open(t, pageOf(problem, "--errors-only"), { language: "ru" });
  await tab.page.emulateMediaType("print");
  await tab.page.pdf();
  assert.match((await tab.texts("#solutions .play")).join(" "), /^1\.\sRa6! цугцванг 1…\sbxa6 +Try 2\.\sb7#$/);
});
