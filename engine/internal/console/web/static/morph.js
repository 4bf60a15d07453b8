// @ts-check
// Brings a page up to date in place, so that focus, scrolling and half-typed text survive.

import { layOut } from "./drawing.js";
import { Idiomorph } from "./vendor/idiomorph.js";

/**
 * Makes the page's body like that of a newer copy.
 * @param {Document} page
 * @param {boolean} unasked whether the reader did nothing to bring this about. What is marked data-keep, and what they have typed, then stays.
 */
export function morph(page, unasked) {
  Idiomorph.morph(document.body, page.body, {
    callbacks: {
      beforeNodeMorphed: (old) => !(old instanceof Element && old.matches(unasked ? "[data-keep], [aria-busy=true]" : "[aria-busy=true]")),
      // The server sends no style and opens no details, so those are the layout's and the reader's.
      beforeAttributeUpdated: (name, element, change) =>
        name === "value" ? !isTyped(element, unasked) : change !== "remove" || name !== "open" && name !== "style",
    },
  });
  layOut();
}

/**
 * @param {Element} field
 * @param {boolean} unasked
 */
function isTyped(field, unasked) {
  return field.matches("textarea, input:not([type=hidden])") && (unasked || field.matches("textarea, :focus"));
}
