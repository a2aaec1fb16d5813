// Spares a family typing, and shows a field only where the hotel's country asks for it.

const form = document.getElementById("registration");
const [first, ...others] = form.querySelectorAll(".person");

function fieldOf(person, detail) {
  return person.querySelector(`[name$="-${detail}"]`);
}

function fillIfEmpty(field, from) {
  if (field && from && !field.value) field.value = from.value;
}

function showWhatIsAsked() {
  for (const field of form.querySelectorAll("[data-asked-by]")) {
    const country = form.elements[field.dataset.askedBy]?.value;
    // ZZ stands for every country that has no rule of its own.
    const answer = field.getAttribute(`data-asked-${country}`) ?? field.getAttribute("data-asked-zz");
    const isAsked = Boolean(country) && answer === "true";
    field.closest(".field").hidden = !isAsked && !field.value;
  }
}

// Only once somebody is named, so that a bed that is left empty stays empty.
for (const person of others) {
  const carryOver = () => {
    for (const detail of ["surname", "citizenship", "birth_country"]) {
      fillIfEmpty(fieldOf(person, detail), fieldOf(first, detail));
    }
    showWhatIsAsked();
  };
  fieldOf(person, "given_names")?.addEventListener("input", carryOver, { once: true });
}

for (const person of [first, ...others]) {
  fieldOf(person, "document_number")?.addEventListener("input", () => {
    fillIfEmpty(fieldOf(person, "document_issuing_country"), fieldOf(person, "citizenship"));
    showWhatIsAsked();
  });
}

form.addEventListener("change", showWhatIsAsked);
showWhatIsAsked();

// Another room or language is another page, so the browser asks before anything typed is lost.
let isUnsaved = false;
form.addEventListener("input", () => (isUnsaved = true));
form.addEventListener("submit", () => (isUnsaved = false));
addEventListener("beforeunload", (event) => {
  if (isUnsaved) event.preventDefault();
});
