// @ts-check
// The companion: one light for the newest findings.

/** @typedef {{finding_id: string, headline: string, status: string}} Finding */
/** @typedef {{phase: "unseen" | "stale" | "clear", findings: Finding[], unseen: string[]}} State */

const link = /** @type {HTMLAnchorElement} */ (document.getElementById("open"));
const seen = /** @type {HTMLButtonElement} */ (document.getElementById("seen"));

/** The ETag of what is shown, so that an unchanged answer costs nothing. */
let shown = "";

/**
 * @param {State["phase"] | "lost"} phase
 * @param {string} state
 * @param {string} detail
 */
function say(phase, state, detail) {
  document.body.dataset.phase = phase;
  document.title = `${state} · ThreadRev`;
  for (const [id, text] of Object.entries({ state, detail })) {
    const place = document.getElementById(id);
    if (place && place.textContent !== text) place.textContent = text;
  }
}

/** @param {State} state */
function show({ phase, findings, unseen }) {
  const finding = findings.find((f) => f.finding_id === unseen[0]) ?? findings[0];
  const state = { unseen: unseen.length === 1 ? "A card needs a look" : `${unseen.length} cards need a look`, stale: "The newest card is stale", clear: "Nothing new needs a look" };
  say(phase, state[phase], finding?.headline ?? "Rev has posted no cards yet.");
  link.setAttribute("href", finding ? `/findings/${encodeURIComponent(finding.finding_id)}` : "/");
  seen.hidden = unseen.length < 2;
}

async function poll() {
  let signedOut = false;
  try {
    const response = await fetch("/api/pet/findings", { headers: { "If-None-Match": shown }, signal: AbortSignal.timeout(5000) });
    if (response.status === 304) return;
    signedOut = response.status === 401;
    if (!response.ok) throw new Error(response.statusText);
    show(await response.json());
    shown = response.headers.get("ETag") ?? "";
  } catch {
    shown = "";
    seen.hidden = true;
    if (signedOut) say("lost", "Signed out", "Open the link that the server printed.");
    else say("lost", "Lost the server", "Findings may be out of date. Trying again…");
  }
}

/**
 * Returns the console that opened the companion, if it is still a console.
 * @returns {Window | null}
 */
function opener() {
  try {
    /** @type {Window | null} */
    const host = window.top?.opener ?? null;
    return host && !host.closed && host.document.getElementById("open-companion") ? host : null;
  } catch {
    return null; // it has gone to another site
  }
}

link.addEventListener("click", (event) => {
  const host = opener();
  if (host) {
    event.preventDefault();
    host.postMessage({ show: link.getAttribute("href") }, location.origin);
    host.focus();
  }
});
seen.addEventListener("click", () => fetch("/api/pet/seen", { method: "POST" }).then(poll, poll));

for (;;) {
  await poll();
  await new Promise((resolve) => setTimeout(resolve, 1500));
}

export {};
