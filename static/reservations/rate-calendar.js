// Dragging over the calendar, or choosing a season, fills in the form's nights and room types.
const form = document.getElementById("edit");
const table = document.getElementById("calendar");
// The cell on which the drag began.
let anchor = null;

function select(from, to) {
  const [first, last] = [from.dataset.day, to.dataset.day].sort();
  const top = Math.min(from.parentElement.rowIndex, to.parentElement.rowIndex);
  const bottom = Math.max(from.parentElement.rowIndex, to.parentElement.rowIndex);
  form.elements.first.value = first;
  form.elements.last.value = last;
  for (const row of table.querySelectorAll("[data-type]")) {
    const isChosen = row.rowIndex >= top && row.rowIndex <= bottom;
    form.querySelector(`[name=types][value="${row.dataset.type}"]`).checked = isChosen;
    for (const cell of row.querySelectorAll("[data-day]")) {
      cell.classList.toggle("selected", isChosen && cell.dataset.day >= first && cell.dataset.day <= last);
    }
  }
}

// Somebody who may not change rates has no form.
if (form) {
  table.addEventListener("pointerdown", ({ target }) => {
    anchor = target.closest("[data-day]");
    if (anchor) select(anchor, anchor);
  });
  table.addEventListener("pointerover", ({ target }) => {
    const cell = target.closest("[data-day]");
    if (anchor && cell) select(anchor, cell);
  });
  document.addEventListener("pointerup", ({ pointerType }) => {
    if (anchor && pointerType === "mouse") form.elements.price.focus({ preventScroll: true });
    anchor = null;
  });
  document.getElementById("season")?.addEventListener("change", ({ target }) => {
    if (!target.value) return;
    const [first, last] = target.value.split(" ");
    form.elements.first.value = first;
    form.elements.last.value = last;
  });
}
