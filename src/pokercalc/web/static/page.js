// What every page does: keep its form in the address, rerun its calculations on each edit, and explain terms.

import { Task } from "./requests.js";

export const form = /** @type {HTMLFormElement} */ (document.getElementById("state"));

/** @returns {HTMLInputElement[]} */
export function inputs() {
  return /** @type {HTMLInputElement[]} */ ([...form.elements]).filter((input) => input.name);
}

/** The fields that are not at their defaults. */
export function state() {
  const changed = inputs().filter((input) => input.value !== (input.dataset.default ?? ""));
  return new URLSearchParams(changed.map((input) => [input.name, input.value]));
}

/** The part of the state that says which game is played and on what terms. It goes along from page to page. */
export function terms() {
  const shared = new Set(inputs().flatMap((input) => ("shared" in input.dataset ? [input.name] : [])));
  return new URLSearchParams([...state()].filter(([name]) => shared.has(name)));
}

/**
 * Change fields as if they were typed in, as one step of the history.
 * @param {Record<string, string>} values
 */
export function fill(values) {
  for (const input of inputs()) input.value = values[input.name] ?? input.value;
  form.dispatchEvent(new Event("input"));
}

/**
 * Run an area's calculation now, and after each edit.
 * @param {string} id
 * @param {(response: Response) => Promise<void>} [receive]
 */
export function follow(id, receive) {
  const task = new Task(/** @type {HTMLElement} */ (document.getElementById(id)), receive);
  form.addEventListener("input", () => task.run(state()));
  task.run(state());
}

/**
 * Handle clicks on whatever matches, also if an answer brings it later.
 * @param {string} selector
 * @param {(target: HTMLElement) => void} handle
 */
export function onClick(selector, handle) {
  document.addEventListener("click", (event) => {
    const target = event.target instanceof Element && event.target.closest(selector);
    if (target instanceof HTMLElement) handle(target);
  });
}

function markEdits() {
  for (const input of inputs()) {
    input.closest(".field")?.classList.toggle("edited", input.value !== (input.dataset.default ?? ""));
  }
  for (const link of document.querySelectorAll("a")) {
    if ("carry" in link.dataset) link.search = `${terms()}${link.dataset.carry}`;
  }
}

/** @type {EventTarget | null} The field being typed in. All its keystrokes make one step of the history. */
let typingIn = null;

form.addEventListener("input", (event) => {
  const address = `${location.pathname}?${state()}`;
  if (event.target === typingIn) history.replaceState(null, "", address);
  else history.pushState(null, "", address);
  typingIn = event.target === form ? null : event.target;
  markEdits();
});
form.addEventListener("change", () => {
  typingIn = null;
});
form.addEventListener("submit", (event) => event.preventDefault());
addEventListener("popstate", () => location.reload());
markEdits();

// A link within the page would add a step to the history.
onClick(".skip", () => document.querySelector("main")?.focus());

onClick("[popovertarget]:not([data-format])", (term) => {
  const meaning = /** @type {HTMLElement} */ (document.getElementById(term.getAttribute("popovertarget") ?? ""));
  const { left, bottom } = term.getBoundingClientRect();
  meaning.style.setProperty("--left", `${left + scrollX}px`);
  meaning.style.setProperty("--top", `${bottom + scrollY}px`);
});
