// The desk's page for the people in a room: Enter goes from gap to gap, and at last to Save.

import { begin, form, nextField, people, refresh, settle } from "./fields.js";
import "./scanner.js";

const saveButton = document.getElementById("save");

people().forEach((person) => begin(person, { isNew: false }));
refresh();
if (!document.querySelector("[autofocus], #ages, .question")) {
  (form.querySelector("[aria-invalid=true]") ?? nextField())?.focus();
}

form.addEventListener("change", ({ target }) => {
  if (target.dataset.detail) settle(target);
  if (target.name === "leader") people().forEach((person) => delete person.dataset.head);
  refresh();
});

// These would lose what is typed.
form.addEventListener("input", () => {
  for (const other of document.querySelectorAll("[data-until-typing]")) other.inert = true;
});

form.addEventListener("click", ({ target }) => {
  if (target.id === "add-person") {
    const person = people().at(-1);
    begin(person, { isNew: true });
    refresh();
    nextField(person)?.focus();
  } else if ("allDetails" in target.dataset) {
    target.ariaExpanded = String(target.ariaExpanded !== "true");
    refresh();
  }
});

// On the window, so that a suggested town is taken first.
addEventListener("keydown", (event) => {
  const field = event.target;
  if (event.key !== "Enter" || field.form !== form || !field.matches("input, select")) return;
  event.preventDefault();
  // Leaving the field settles it, which may show further ones.
  field.blur();
  (nextField(field) ?? saveButton).focus();
});
