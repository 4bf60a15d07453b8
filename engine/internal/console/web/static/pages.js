// @ts-check
// Moves between pages and keeps them live without unloading the window, which
// would close the companion.

import { followConversation } from "./conversation.js";
import { morph } from "./morph.js";

const patience = 10_000;

/** The number of the newest request for a page. An answer to any other is dropped. */
let latest = 0;
let navigating = false;
let shownAt = Date.now();
let shownAddress = location.pathname + location.search;

/**
 * @param {Response} response
 * @returns {Promise<Document>}
 */
async function parse(response) {
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

/**
 * @param {Document} page
 * @param {"new" | "changed" | "refreshed"} how
 */
function show(page, how) {
  const showAdded = followConversation();
  if (how === "new") document.querySelector("main")?.replaceChildren();
  const connection = document.getElementById("connection");
  if (connection) page.getElementById("connection")?.replaceWith(connection.cloneNode(true));
  morph(page, how === "refreshed");
  document.title = page.title;
  shownAt = Date.now();
  shownAddress = location.pathname + location.search;
  if (how !== "new") showAdded();
}

/** Notes where the reader is on this page. The browser's own memory fails, since it scrolls before the page has come. */
function remember() {
  if (location.pathname + location.search !== shownAddress) return; // the history has moved on already
  const open = [...document.querySelectorAll("details")].map((details) => details.open);
  history.replaceState({ top: scrollY, open }, "");
}

/** Back and Forward give no warning, so the place is noted whenever the reader comes to rest. */
function keepRemembering() {
  let pending = 0;
  const soon = () => {
    clearTimeout(pending);
    pending = setTimeout(remember, 150); // browsers limit how often the history may be written
  };
  addEventListener("scroll", soon);
  addEventListener("toggle", soon, true);
}

/** @param {URL} url */
function leaveFor(url) {
  remember();
  history.pushState(null, "", url);
}

function resume() {
  /** @type {{top: number, open: boolean[]}} */
  const { top, open } = history.state ?? { top: 0, open: [] };
  document.querySelectorAll("details").forEach((details, i) => details.toggleAttribute("open", open[i] ?? details.open));
  scrollTo({ top, behavior: "instant" });
}

/** @param {URL} url */
function arrive(url) {
  const target = url.hash ? document.getElementById(url.hash.slice(1)) : null;
  document.querySelector("main")?.focus({ preventScroll: true });
  target?.classList.add("target");
  if (target) target.scrollIntoView();
  else scrollTo(0, 0);
  document.querySelector(".rail [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
}

/**
 * Goes to a page.
 * @param {string} address
 * @param {{stay?: boolean, remembered?: boolean}} [options] stay keeps the focus and the scroll; remembered is for an address already in the history
 */
export async function visit(address, { stay = false, remembered = false } = {}) {
  const url = new URL(address, location.href);
  const mine = ++latest;
  navigating = true;
  try {
    const page = await parse(await fetch(url, { signal: AbortSignal.timeout(patience) }));
    if (mine !== latest) return;
    if (!page.querySelector("main")) throw new Error("not one of the console's pages");
    if (!remembered) leaveFor(url);
    show(page, stay ? "changed" : "new");
    if (remembered) resume();
    else if (!stay) arrive(url);
  } catch {
    location.assign(url); // the browser can show a sign-in form, or say what is wrong
  } finally {
    if (mine === latest) navigating = false;
  }
}

/**
 * Posts a form, and shows the page that answers it.
 * @param {URL} url
 * @param {FormData | URLSearchParams} body
 * @param {{accepted(): void, moved(): void}} on accepted is called before the page changes, and moved after it has become another
 * @returns {Promise<string>} what was wrong, or nothing
 */
export async function post(url, body, on) {
  const from = shownAddress;
  const response = await fetch(url, { method: "POST", body }).catch(() => null);
  if (!response) return "The server cannot be reached.";
  if (response.status === 401) return "You are signed out. Reload the page to sign in.";
  const page = await parse(response);
  if (!response.ok) return page.getElementById("problem")?.textContent ?? `The server answered ${response.status}.`;
  on.accepted();
  if (from !== shownAddress || navigating) return "";
  latest++;
  const to = new URL(response.url);
  const moved = to.pathname + to.search !== shownAddress;
  if (moved) leaveFor(to);
  show(page, moved ? "new" : "changed");
  if (moved) {
    arrive(to);
    on.moved();
  }
  return "";
}

/** @param {"Live" | "Server lost" | "Signed out"} state */
function report(state) {
  const label = document.getElementById("connection");
  if (label && label.textContent !== state) {
    label.textContent = state;
    label.className = state === "Live" ? "" : "lost";
  }
}

async function refresh() {
  const response = await fetch("/api/pulse", { signal: AbortSignal.timeout(patience) });
  report(response.ok ? "Live" : response.status === 401 ? "Signed out" : "Server lost");
  if (!response.ok) return;
  /** @type {{pulse: string}} */
  const { pulse } = await response.json();
  const aged = Date.now() - shownAt > 60_000; // pages say how long ago things were
  if (navigating || pulse === document.body.dataset.pulse && !aged && !isBusy()) return;
  const mine = ++latest;
  const page = await parse(await fetch(shownAddress, { signal: AbortSignal.timeout(patience) }));
  if (mine === latest && page.querySelector("main")) show(page, "refreshed");
}

/** @returns {boolean} */
function isBusy() {
  return document.querySelector("[data-busy]") !== null;
}

/** Keeps the page up to date for as long as it is open. */
export async function watch() {
  keepRemembering();
  addEventListener("popstate", () => {
    if (location.pathname + location.search !== shownAddress) visit(location.href, { remembered: true });
  });
  for (;;) {
    if (!document.hidden) await refresh().catch(() => report("Server lost"));
    await new Promise((resolve) => setTimeout(resolve, isBusy() ? 250 : 1000));
  }
}
