// @ts-check
// Sends forms in the background, and takes files that are dropped on the page.

import { handleConversations } from "./conversation.js";
import { post, visit } from "./pages.js";

/**
 * The files that will go with a form's next message. Its input cannot hold
 * them, since a second choice or an update of the page would empty it.
 * @type {WeakMap<HTMLFormElement, File[]>}
 */
const waiting = new WeakMap();

/** @returns {HTMLFormElement | null} the page's form that takes messages and files */
function messageForm() {
  return document.querySelector("form[data-drop]");
}

/**
 * Shows a text under a form, and after it the files that are waiting.
 * @param {HTMLFormElement} form
 * @param {string} text
 */
function tell(form, text) {
  const place = form.querySelector(".problem");
  const names = (waiting.get(form) ?? []).map((f) => f.name);
  place?.replaceChildren(...(text ? [text] : []));
  if (!names.length) return;
  const note = Object.assign(document.createElement("span"), { className: "attached", textContent: `Attached, and not yet sent: ${names.join(", ")}. ` });
  const remove = Object.assign(document.createElement("button"), { type: "button", textContent: "Remove" });
  remove.addEventListener("click", () => {
    waiting.delete(form);
    tell(form, "");
    form.querySelector("textarea")?.focus();
  });
  note.append(remove);
  place?.append(note);
}

/**
 * Refuses a file here that the server would, since a browser may show nothing
 * of an answer that comes before its upload has ended.
 * @param {HTMLFormElement} form
 * @param {File[]} files
 * @returns {string}
 */
function oversized(form, files) {
  const limit = Number(form.querySelector("[data-limit]")?.getAttribute("data-limit"));
  const file = files.find((f) => f.size > limit);
  return file ? `${file.name} is over the limit of ${+(limit / 2 ** 20).toFixed(1)} MB. Send the relevant part, or raise the limit in the policies.` : "";
}

/**
 * Moves what was typed and attached while a conversation was being started into its message box.
 * @param {HTMLFormElement} from
 */
function carryOver(from) {
  const to = messageForm();
  const text = to?.querySelector("textarea");
  if (!to || !text) return;
  text.value = from.querySelector("textarea")?.value ?? "";
  waiting.set(to, waiting.get(from) ?? []);
}

/** @param {SubmitEvent} event */
async function submit(event) {
  const form = event.target;
  if (!(form instanceof HTMLFormElement)) return;
  event.preventDefault();
  if (form.getAttribute("aria-busy") === "true") return;
  // A field named "action" hides the property of that name.
  const url = new URL(form.getAttribute("action") ?? location.href, location.href);
  const data = new FormData(form, event.submitter);
  const fields = new URLSearchParams([...data].flatMap(([name, value]) => (typeof value === "string" && value ? [[name, value]] : [])));
  if (form.method === "get") {
    url.search = fields.toString();
    return visit(url.href, { stay: true });
  }
  const files = waiting.get(form) ?? [];
  for (const file of files) data.append("file", file);
  // The fields are emptied now, so that what is typed or dropped while this is sent is not taken for part of it.
  const text = form.querySelector("textarea");
  const typed = text?.value ?? "";
  if (text) text.value = "";
  waiting.delete(form);
  form.setAttribute("aria-busy", "true");
  tell(form, form.dataset.doing ?? "");
  const problem = oversized(form, files) || await post(url, form === messageForm() ? data : fields, {
    accepted() {
      form.removeAttribute("aria-busy");
      if (!text) form.reset();
    },
    moved: () => carryOver(form),
  });
  form.removeAttribute("aria-busy");
  if (problem && text) text.value = [typed, text.value].filter(Boolean).join("\n");
  const box = messageForm();
  if (box && waiting.get(box)?.length) tell(box, ""); // the new page does not know of them
  tell(form, problem);
}

/**
 * Sends files at once, unless a message is being written or sent. They then wait to go with the next.
 * @param {HTMLFormElement} form
 * @param {File[]} added
 */
function attach(form, added) {
  const earlier = (waiting.get(form) ?? []).filter((old) => !added.some((f) => f.name === old.name));
  waiting.set(form, [...earlier, ...added]);
  if (form.querySelector("textarea")?.value.trim() || form.getAttribute("aria-busy") === "true") tell(form, "");
  else form.requestSubmit();
}

/** @param {HTMLInputElement} input */
function takeChosen(input) {
  const chosen = [...(input.files ?? [])];
  input.value = "";
  if (input.form && chosen.length) attach(input.form, chosen);
}

/** @param {DragEvent} event */
function drag(event) {
  const form = messageForm();
  if (!form || !event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  form.classList.toggle("dropping", event.type === "dragover");
  if (event.type === "drop") attach(form, [...event.dataTransfer.files]);
}

export function handleForms() {
  handleConversations();
  addEventListener("submit", submit);
  addEventListener("dragover", drag);
  addEventListener("dragleave", drag);
  addEventListener("drop", drag);
  addEventListener("change", ({ target }) => {
    if (target instanceof HTMLSelectElement) target.form?.requestSubmit();
    else if (target instanceof HTMLInputElement && target.type === "file") takeChosen(target);
  });
  addEventListener("keydown", (event) => {
    const { target } = event;
    if (target instanceof HTMLTextAreaElement && "enter" in target.dataset && event.key === "Enter" && !event.shiftKey && !event.isComposing) {
      event.preventDefault();
      target.form?.requestSubmit();
    }
  });
  addEventListener("click", ({ target }) => {
    const button = target instanceof Element ? target.closest("button") : null;
    const text = button?.form?.querySelector("textarea");
    if (button?.dataset.suggest && text) {
      text.value = button.dataset.suggest;
      text.focus();
    }
  });
}
