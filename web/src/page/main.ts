// The page of `das show`. Ties the address, the keys and the buttons to the list, the viewer and
// the booklet.

import { addControls } from "../shared/controls";
import { byId, keyOf, onClicks } from "../shared/dom";
import { say, startLanguages } from "../shared/language";
import { writeLegend } from "../shared/legend";
import { WAYS } from "../shared/tree";
import { Booklet } from "./booklet";
import { List } from "./list";
import { entries, linkTo, search } from "./records";
import { Viewer } from "./viewer";

const [list, booklet] = [new List(), new Booklet()];
const searchBox = byId<HTMLInputElement>("search");
const legend = byId<HTMLDialogElement>("legend");
const hasProblems = entries.some(({ problem }) => problem);
/** Which of these scrolls depends on the screen. */
const scrollers = [document.documentElement, ...document.getElementsByTagName("main")];
let flipped = document.documentElement.dataset.flip === "true";
/** None while the booklet is shown. */
let viewer: Viewer | undefined;
let addressTimer = 0;

function notify(text: string): void {
  byId("notice").textContent = text;
  byId("notice").hidden = !text;
}

function route(fragment: string): void {
  clearTimeout(addressTimer);
  const wanted = new URLSearchParams(fragment.slice(1));
  const opensAsBooklet = entries.length > 1 && entries.every(({ problem }) => problem);
  const isBooklet = hasProblems && !wanted.has("game") && (wanted.has("problems") || opensAsBooklet);
  const linked = entries[Number(wanted.get("game") ?? 1) - 1];
  const entry = isBooklet ? undefined : (linked ?? entries[0]);
  const missing = entries.length ? say("This page has no such record.", "На этой странице нет такой записи.") : say("This page has no records.", "На этой странице нет записей.");
  notify(linked ? "" : missing);
  byId("viewer").hidden = !entry;
  byId("booklet").hidden = !isBooklet;
  byId("to-booklet").hidden = !hasProblems || isBooklet;
  byId("to-list").hidden = entries.length < 2 || isBooklet;
  if (entry !== viewer?.entry) viewer = entry && new Viewer(entry, flipped, updateAddress);
  list.select(entry);
  if (isBooklet) booklet.fill(list.found, flipped);
  if (!viewer) return;
  const [line, ply] = [Number(wanted.get("line")), Number(wanted.get("ply"))];
  const step = linked && viewer.tree.moves.find((move) => move.line === line && move.ply === ply);
  if (linked && !step && ply !== 0) notify(say("This record has no such move.", "В этой записи нет такого хода."));
  viewer.go(step ?? viewer.tree.root);
  viewer.show(Number(wanted.get("diagnostic")) - 1);
}

/** Opening a record leaves a trail in the browser's history; stepping through one does not. */
function open(fragment: string): void {
  history.replaceState(scrollers.map(({ scrollTop }) => scrollTop), "", viewer?.address);
  history.pushState(null, "", fragment);
  route(fragment);
  if (viewer) byId("text").focus({ preventScroll: true });
}

/** Browsers limit how often the address may change, and a held key would pass that limit. */
function updateAddress(): void {
  clearTimeout(addressTimer);
  addressTimer = window.setTimeout(() => viewer && history.replaceState(null, "", viewer.address), 150);
}

/** Steps as a key does, and says whether there was such a step. */
function move(key: string): boolean {
  const step = viewer?.isRevealed && WAYS[key]?.(viewer.step);
  if (!step) return false;
  viewer?.go(step);
  if (byId("list").contains(document.activeElement)) byId("text").focus({ preventScroll: true });
  updateAddress();
  return true;
}

function openNeighbour(offset: number): void {
  const index = viewer ? list.found.indexOf(viewer.entry) : -1;
  const entry = list.found[index < 0 ? 0 : index + offset];
  if (entry) open(linkTo(entry));
}

async function copyLink(): Promise<void> {
  if (!viewer) return;
  const address = new URL(viewer.address, location.href).href;
  try {
    await navigator.clipboard.writeText(address);
    byId("now").textContent = say("The link is copied", "Ссылка скопирована");
  } catch {
    byId("now").textContent = address;
  }
}

function refill(): void {
  list.fill(search(searchBox.value));
  list.select(viewer?.entry);
  if (!viewer) booklet.fill(list.found, flipped);
}

/** What each button does, by its id. */
const actions = {
  flip() {
    flipped = !flipped;
    if (viewer) viewer.turn(flipped);
    else booklet.fill(list.found, flipped);
  },
  reveal() {
    viewer?.toggleSolution();
    updateAddress();
  },
  "to-fault"() {
    viewer?.showFault();
    updateAddress();
  },
  copy: copyLink,
  "to-list": () => byId("finder").scrollIntoView(),
  print: () => window.print(),
  "open-legend"() {
    byId("pieces").replaceChildren(writeLegend());
    legend.showModal();
  },
  "close-legend": () => legend.close(),
};

/** A key whose action returns false keeps its usual meaning. */
const keys: Record<string, () => unknown> = {
  arrowup: () => list.walk(-1) || move("arrowup"),
  arrowdown: () => list.walk(1) || move("arrowdown"),
  p: () => openNeighbour(-1),
  n: () => openNeighbour(1),
  e: actions["to-fault"],
  f: actions.flip,
  s: actions.reveal,
  "/": () => searchBox.focus(),
  "?": actions["open-legend"],
};

addControls(move);
onClicks(actions);

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || legend.open) return;
  const key = keyOf(event);
  if (event.target === searchBox) {
    const first = byId("list").querySelector("a");
    if (key === "enter") first?.click();
    else if (key === "arrowdown") first?.focus();
    else if (key === "escape") searchBox.blur();
    if (key === "enter" || key === "arrowdown") event.preventDefault();
    return;
  }
  if ((keys[key] ?? (() => move(key)))() !== false) event.preventDefault();
});

byId("board").addEventListener("click", (event) => {
  const { left, width } = byId("board").getBoundingClientRect();
  move(event.clientX < left + width / 2 ? "arrowleft" : "arrowright");
});

document.addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (byId("moves").contains(link)) {
    route(link.hash);
    return updateAddress();
  }
  open(link.hash);
  for (const scroller of scrollers) scroller.scrollTop = 0;
});

searchBox.addEventListener("input", refill);

history.scrollRestoration = "manual";
window.addEventListener("popstate", ({ state }) => {
  route(location.hash);
  scrollers.forEach((scroller, index) => (scroller.scrollTop = state?.[index] ?? 0));
});

window.addEventListener("beforeprint", () => {
  const isBooklet = hasProblems && (!viewer || Boolean(viewer.entry.problem));
  document.body.classList.toggle("prints-booklet", isBooklet);
  if (!isBooklet) return;
  if (viewer) booklet.fill([viewer.entry], flipped);
  booklet.prepareToPrint();
});

startLanguages(() => {
  viewer?.translate();
  refill();
});
byId("title").textContent = document.title;
byId("finder").hidden = entries.length < 2;
byId("cut-short").hidden = Boolean(document.getElementById("complete"));
byId("layout").hidden = false;
list.fill(entries);
route(location.hash);
