// @ts-check
// The console's pages work without scripts. These make them live.

import { layOut, trace } from "./drawing.js";
import { handleForms } from "./forms.js";
import { visit, watch } from "./pages.js";

/** @typedef {{window: Window | null, requestWindow(size: {width: number, height: number}): Promise<Window>}} PictureInPicture */

const companionSize = { width: 320, height: 120 };

/** Opens the companion on top of other windows or, where a browser cannot, in a small window. */
async function openCompanion() {
  const onTop = /** @type {{documentPictureInPicture?: PictureInPicture}} */ (window).documentPictureInPicture;
  const small = onTop?.window ?? await onTop?.requestWindow(companionSize).catch(() => null);
  if (!small) {
    open("/companion", "threadrev-companion", `popup,width=${companionSize.width},height=${companionSize.height}`)?.focus();
  } else if (!small.document.querySelector("iframe")) {
    const frame = Object.assign(small.document.createElement("iframe"), { src: new URL("/companion", location.href).href, title: "ThreadRev companion" });
    Object.assign(frame.style, { position: "fixed", inset: "0", width: "100%", height: "100%", border: "0" });
    small.document.body.append(frame);
  }
}

/** @param {MouseEvent} event */
function follow(event) {
  const link = event.target instanceof Element ? event.target.closest("a[href]") : null;
  if (!link || event.button !== 0 || event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
  const address = link.getAttribute("href") ?? "";
  if (link.id === "open-companion") {
    event.preventDefault();
    openCompanion();
  } else if (address.startsWith("/") && !link.matches("[target], [download]")) {
    event.preventDefault();
    const stay = link.hasAttribute("data-stay");
    visit(address, { stay }).then(() => stay && reveal());
  }
}

/** Takes the reader to what they have just chosen, which on a phone is far from the link. */
function reveal() {
  const chosen = document.querySelector("[data-reveal]");
  if (!(chosen instanceof HTMLElement)) return;
  chosen.focus({ preventScroll: true });
  const beside = chosen.parentElement;
  if (beside && getComputedStyle(beside).position === "sticky") beside.scrollTo(0, 0);
  else chosen.scrollIntoView();
}

addEventListener("click", follow);
addEventListener("pointerover", trace);
addEventListener("focusin", trace);
addEventListener("resize", layOut);
// The companion asks for the finding that was clicked.
addEventListener("message", ({ origin, data }) => {
  if (origin === location.origin && typeof data?.show === "string" && /^\/(findings\/[\w-]+)?$/.test(data.show)) {
    focus();
    visit(data.show);
  }
});
document.querySelector(".rail [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
layOut();
handleForms();
watch();
