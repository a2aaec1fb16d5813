// A preview is for the dates that were checked, so it is hidden while the fields say others.
const form = document.getElementById("dates");
const preview = document.getElementById("preview");
const { arrival, departure, shown } = form.elements;

function matchPreview() {
  preview.hidden = shown.value !== `${arrival.value}/${departure.value}`;
  form.querySelector("[formmethod=get]").classList.toggle("primary", preview.hidden);
}

if (preview) {
  form.addEventListener("input", matchPreview);
  // Going back can restore what was typed.
  addEventListener("pageshow", matchPreview);
}
