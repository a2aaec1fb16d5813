// A document's machine-readable lines, typed by a scanner or by hand. The server reads them.

import { fieldOf, form, people, refresh, settle } from "./fields.js";

const box = document.getElementById("mrz");
const result = document.getElementById("scan-result");
// Two or three lines at their full width, joined or apart.
const WHOLE = /^\s*(?:(?:\S{44}\s*){2}|(?:\S{36}\s*){2}|(?:\S{30}\s*){3})$/;
const PAUSE = 300;
let timer = null;

function tell(text, tone) {
  result.textContent = text;
  result.className = tone ? `note ${tone}` : "";
}

function fill({ place, values }) {
  if (!people()[place]) document.getElementById("add-person").click();
  const person = people()[place];
  person.querySelector("[name$='is_removed']").checked = false;
  for (const [detail, value] of Object.entries(values)) {
    const field = fieldOf(person, detail);
    field.value = value;
    settle(field);
  }
  refresh();
  person.scrollIntoView({ block: "nearest" });
}

async function read() {
  clearTimeout(timer);
  const text = box.value;
  if (!text.trim()) return;
  const body = new FormData(form);
  body.set("mrz", text);
  try {
    const answer = await (await fetch(form.dataset.scan, { method: "POST", body })).json();
    // A scanner goes on with its next line while this one is asked about.
    if (box.value.trim() !== text.trim()) return;
    tell(answer.told, answer.tone);
    if (answer.values) {
      box.value = "";
      fill(answer);
      box.focus({ preventScroll: true });
    } else if (answer.tone) {
      // The next scan replaces it.
      box.select();
    }
  } catch {
    tell("Resort did not answer. Press Enter to try again.", "error");
  }
}

box.addEventListener("input", ({ inputType }) => {
  clearTimeout(timer);
  if (inputType === "insertLineBreak" || inputType === "insertFromPaste") read();
  else if (WHOLE.test(box.value)) timer = setTimeout(read, PAUSE);
});

// Enter after a correction reads the lines again, and breaks none of them.
box.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || box.selectionStart === box.value.length) return;
  event.preventDefault();
  read();
});

// A scanner types wherever the cursor is. No other field has a "<", so that moves its burst into the box.
let burst = { at: 0 };
document.addEventListener("keydown", (event) => {
  const field = event.target;
  if (field === box || event.key.length !== 1) return;
  if (event.timeStamp - burst.at > PAUSE || field !== burst.field) {
    burst = { field, text: "", value: field.value };
  }
  burst.at = event.timeStamp;
  burst.text += event.key;
  if (event.key !== "<") return;
  event.preventDefault();
  if (field.matches("input, select")) field.value = burst.value;
  box.value = burst.text;
  box.focus({ preventScroll: true });
});
