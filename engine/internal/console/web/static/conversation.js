// @ts-check
// Keeps what matters in a conversation from behind the message box, which floats over it.

const gap = 12;

/** @returns {Element[]} the turns, and the notes under them */
function entries() {
  return [...document.querySelectorAll("[role=log] > li, [role=log] .silence")];
}

/**
 * Scrolls towards the end, where the box covers nothing, but not past an element.
 * @param {Element} first
 */
function showFrom(first) {
  scrollBy({ top: first.getBoundingClientRect().top - gap, behavior: "instant" });
}

/**
 * Notes what a conversation has, before its page is updated.
 * @returns {() => void} brings what the update has added into view
 */
export function followConversation() {
  const known = new Set(entries().map((entry) => entry.id));
  const live = [...document.querySelectorAll("[role=log] .card.live")];
  return () => {
    const added = entries().filter((entry) => !known.has(entry.id));
    const overtaken = live.find((card) => card.isConnected && !card.classList.contains("live"));
    const first = added.find((entry) => entry.matches("[data-rev]")) ?? added.at(-1)?.closest("li") ?? overtaken?.closest("li");
    if (first) showFrom(first);
    // These end a turn, which may be taller than the screen.
    const ending = added.map((entry) => (entry.matches(".silence") ? entry : entry.querySelector(".download"))).findLast(Boolean);
    if (ending) uncover(ending);
  };
}

/**
 * Scrolls an element up from behind the box, as far as its own top allows.
 * @param {Element} element
 */
function uncover(element) {
  const box = document.getElementById("composer");
  if (!box) return;
  const { top, bottom } = element.getBoundingClientRect();
  const covered = Math.min(bottom + gap - box.getBoundingClientRect().top, top - gap);
  if (covered > 0) scrollBy({ top: covered, behavior: "instant" });
}

/** Has the page give way as the box grows, so that what was just above it still is. */
function makeRoom() {
  /** @type {{box: HTMLElement | null, height: number}} */
  let before = { box: null, height: 0 };
  new ResizeObserver(() => {
    const box = document.getElementById("composer");
    const height = box?.offsetHeight ?? 0;
    if (box === before.box && height > before.height) scrollBy({ top: height - before.height, behavior: "instant" });
    before = { box, height };
  }).observe(document.body);
}

/** @param {Event} event */
function focusBox(event) {
  const text = document.getElementById("message");
  if (!text) return;
  event.preventDefault();
  text.focus();
}

export function handleConversations() {
  makeRoom();
  // A browser takes what is behind the box for visible. A pointer's focus is left alone, or its click would miss.
  addEventListener("focusin", ({ target }) => {
    if (target instanceof Element && target.matches("[role=log] :focus-visible")) uncover(target);
  });
  addEventListener("keydown", (event) => {
    if (event.key === "Escape" && !event.isComposing) focusBox(event);
  });
  addEventListener("click", (event) => {
    if (event.target instanceof Element && event.target.matches(".to-composer")) focusBox(event);
  });
}
