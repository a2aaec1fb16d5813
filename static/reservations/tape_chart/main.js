// Talks to the server: saves drafts, and fetches other clerks' changes.
import { request } from "../../connection.js";
import { Chart, element } from "./chart.js";
import { listenToKeyboard } from "./keyboard.js";
import { listenToPointer } from "./pointer.js";

const POLL_MS = 2500;
const root = document.getElementById("tape");
const message = document.getElementById("tape-message");
const dialog = document.getElementById("tape-dialog");
const chart = new Chart(root, JSON.parse(document.getElementById("tape-data").textContent));
const address = (name, id) => root.dataset[name].replace("/0/", `/${id}/`);
let messageTimer;

function say(text, kind) {
  Object.assign(message, { textContent: text, className: `note toast ${kind}`, hidden: false });
  clearTimeout(messageTimer);
  messageTimer = setTimeout(() => (message.hidden = true), kind === "error" ? 12_000 : 4000);
}

// Null if the request failed, which the page then says, or if the clerk has been signed out.
async function answerTo(url, options) {
  const response = await request(url, options);
  if (response?.redirected) location.reload();
  if (!response || response.redirected || response.status === 204) return null;
  return response.json();
}

async function refresh({ force = false } = {}) {
  const data = await answerTo(`${root.dataset.source}&have=${chart.data.stamp}/${chart.data.today}`);
  // Rows must not shift under a drag, and a slow reply must not undo a newer one.
  if (!data || data.stamp < chart.data.stamp) return;
  if (!force && (desk.draft || desk.isPressed)) return;
  chart.show(data);
  root.dispatchEvent(new Event("redrawn"));
}

function refreshIfVisible() {
  if (!document.hidden) refresh();
}

async function post(draft, choice = {}) {
  const body = new URLSearchParams({
    csrfmiddlewaretoken: root.dataset.csrf,
    seen: draft.stay.version,
    arrival: chart.date(draft.from),
    departure: chart.date(draft.to),
    room_type: draft.isSameRoom ? draft.stay.type : draft.row.type.id,
    room: draft.row.room?.id ?? "",
    keep_room: draft.isSameRoom,
    ...choice,
  });
  return (await answerTo(address("move", draft.stay.id), { method: "POST", body })) ?? {};
}

function dialogButton(label, value, style) {
  const button = element(`button ${style}`, label, "button");
  button.value = value;
  return button;
}

// Resolves to the choice that the clerk makes, or to undefined.
function ask({ title, lines, warnings, choices }) {
  dialog.querySelector("h2").textContent = title;
  dialog.querySelector("ul").replaceChildren(...lines.map((line) => element("", line, "li")));
  const note = dialog.querySelector(".note");
  note.replaceChildren(...warnings.map((warning) => element("", warning)));
  note.hidden = !warnings.length;
  const buttons = choices.map(({ label }, index) => dialogButton(label, index, index === 0 ? "primary" : ""));
  dialog.querySelector(".actions").replaceChildren(...buttons, dialogButton("Cancel", "", "quiet"));
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(choices[dialog.returnValue]), { once: true });
  });
}

function openBookingForm(draft) {
  const stayRequest = new URLSearchParams({
    arrival: chart.date(draft.from),
    departure: chart.date(draft.to),
    room_type: draft.row.type.id,
    room: draft.row.room?.id ?? "",
  });
  location.assign(`${root.dataset.new}?${stayRequest}`);
}

// What the pointer and the keyboard share: the one draft, and what can be done with it.
const desk = {
  draft: null,
  isPressed: false,
  isSaving: false,

  announce: (text) => (document.getElementById("tape-voice").textContent = text),
  open: (stay) => location.assign(address("open", stay.reservation)),

  // Returns the draft, or null. The page has no CSRF token for somebody who may only look.
  begin(makeDraft, bar) {
    if (bar?.stay.status === "stayed") say("These guests have left, so their stay cannot change.", "error");
    else if (root.dataset.csrf) this.draft = makeDraft();
    return this.draft;
  },

  cancel() {
    this.draft?.discard();
    this.draft = null;
  },

  // Resolves to whether a stay was changed.
  async commit() {
    const { draft } = this;
    if (draft.changesNothing || draft.kind === "create") {
      if (draft.kind === "create") openBookingForm(draft);
      this.cancel();
      return false;
    }
    this.isSaving = true;
    let answer = await post(draft);
    if (answer.choices) {
      const choice = await ask(answer);
      answer = choice ? await post(draft, choice) : {};
    }
    await refresh({ force: true });
    this.cancel();
    this.isSaving = false;
    if (answer.done) say(answer.done, "success");
    if (answer.refused) say(answer.refused, "error");
    return Boolean(answer.done);
  },
};

listenToPointer(chart, desk);
listenToKeyboard(chart, desk);
setInterval(refreshIfVisible, POLL_MS);
document.addEventListener("visibilitychange", refreshIfVisible);
