import { show } from "./answers.js";
import { form, onClick, state } from "./page.js";
import { Refusal, send, showRefusal } from "./requests.js";

const area = /** @type {HTMLElement} */ (document.getElementById("play"));

const STILL = matchMedia("(prefers-reduced-motion)");

let session = "";
let waiting = false;
let withdrawRefusal = () => {};

/**
 * One request at a time: a second tap while the first is out would be a move on cards not yet seen.
 * @param {string} path
 * @param {URLSearchParams} body
 */
async function request(path, body) {
  if (waiting) return;
  waiting = true;
  area.setAttribute("aria-busy", "true");
  try {
    const html = await (await send(path, { method: "POST", body })).text();
    withdrawRefusal();
    const before = new Set([...area.querySelectorAll(".felt .card")].map((card) => card.getAttribute("aria-label")));
    show(html);
    for (const card of area.querySelectorAll(".felt .card")) {
      if (!before.has(card.getAttribute("aria-label")) && !STILL.matches) card.animate({ scale: ["0.1 1", "1"] }, 200);
    }
    arrive();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    withdrawRefusal();
    withdrawRefusal = showRefusal(error, area);
  } finally {
    waiting = false;
    area.removeAttribute("aria-busy");
  }
}

function arrive() {
  const scene = /** @type {HTMLElement} */ (document.getElementById("scene"));
  if (scene.dataset.session !== session) {
    session = scene.dataset.session ?? "";
    // This tab finds its session again after a reload, or a visit to another page.
    sessionStorage.setItem(String(state()), session);
  }
  if (document.activeElement === document.body) {
    /** @type {HTMLElement | null} */ (area.querySelector("[data-next]"))?.focus({ preventScroll: true });
  }
}

/**
 * @param {string} action
 * @param {string[]} values
 */
function act(action, values) {
  request(`/sessions/${session}/${action}`, new URLSearchParams(values.map((value) => ["value", value])));
}

onClick("[data-action]", (button) =>
  act(`${button.dataset.action}`, button.dataset.value ? [button.dataset.value] : []),
);

onClick("#bet-ahead", () => {
  const bets = [...area.querySelectorAll("select")].map((street) => street.value);
  const waits = bets.indexOf("");
  act("play", waits < 0 ? bets : bets.slice(0, waits));
});

form.addEventListener("submit", () => request("/sessions", state()));

document.addEventListener("keydown", (event) => {
  const typing = event.target instanceof Element && event.target.matches("input, select, textarea");
  if (typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const buttons = /** @type {HTMLElement[]} */ ([...area.querySelectorAll("[data-key]")]);
  buttons.find((button) => button.dataset.key === event.key.toLowerCase())?.click();
});

request("/sessions", new URLSearchParams([...state(), ["session", sessionStorage.getItem(String(state())) ?? ""]]));
