// The selling forms: a departure and a price that follow the fields, and picking a known guest.
import { addDays, daysBetween } from "../days.js";

const UNPRICED_FIELDS = new Set([
  "name",
  "email",
  "phone",
  "country",
  "language",
  "segment",
  "channel",
  "notes",
  "override",
  "option_until",
  "accept_dirty",
  "contact_choice",
]);
const CONTACT_FIELDS = ["email", "phone", "country", "language"];
const AUTOMATIC_ROOM = "0";

// Each typed digit makes a date of its own. So the departure always follows from the one that was last
// entered, and returns to it if the final arrival allows.
function keepDepartureAfterArrival(stay) {
  const [arrival, departure] = stay.querySelectorAll("[type=date]");
  const read = () => ({ day: departure.value, nights: daysBetween(arrival.value, departure.value) });
  let entered = read();
  let isEnteredByClerk = false;
  departure.addEventListener("input", () => {
    entered = read();
    isEnteredByClerk = true;
  });
  arrival.addEventListener("input", () => {
    // The same day is day use, which only a departure that the clerk entered can mean.
    const isOvertaken = isEnteredByClerk ? arrival.value > entered.day : arrival.value >= entered.day;
    const follows = isOvertaken && entered.day && arrival.validity.valid;
    const nights = entered.nights >= 0 ? entered.nights : 1;
    departure.value = follows ? addDays(arrival.value, nights) : entered.day;
  });
}

function keepPriceCurrent(sale) {
  // A stay without a rate needs a price of its own, whose field is folded away.
  function unfoldIfNeeded() {
    if (!sale.querySelector("[data-open-more]")) return;
    for (const fold of sale.querySelectorAll(".more")) fold.open = true;
  }

  sale.addEventListener("input", ({ target }) => {
    if (!UNPRICED_FIELDS.has(target.name)) htmx.trigger(sale, "reprice");
  });
  document.addEventListener("htmx:afterSettle", unfoldIfNeeded);
  // A reply that is still on its way must not alter the form as it is being sent.
  sale.addEventListener("submit", () => htmx.trigger(sale, "htmx:abort"));
  unfoldIfNeeded();
}

// The list of free rooms is replaced as the dates change. A room that has left it becomes "Automatic".
function keepChosenRoom() {
  let room;
  document.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
    room = detail.target.value;
  });
  document.addEventListener("htmx:oobAfterSwap", ({ detail }) => {
    const select = detail.target;
    select.value = room;
    if (select.selectedIndex < 0) select.value = AUTOMATIC_ROOM;
  });
}

function focusFirstField(sale) {
  const field = sale.querySelector("[aria-invalid=true]") ?? sale.querySelector("[data-autofocus] input");
  field?.focus();
}

function offerKnownGuests(picker) {
  const name = picker.querySelector("[name=name]");
  const guestId = picker.querySelector("[name=guest]");
  const suggestions = picker.querySelector(".suggestions");
  const contactFields = CONTACT_FIELDS.map((field) => name.form.elements[field]).filter(Boolean);

  function fillIn(profile) {
    guestId.value = profile.guest ?? "";
    for (const field of contactFields) field.value = profile[field.name] ?? "";
    picker.querySelector("[data-known-guest]").hidden = !guestId.value;
    // An answer about one guest's profile says nothing about another's.
    document.getElementById("contact-question")?.remove();
  }

  function closeSuggestions() {
    name.focus();
    suggestions.replaceChildren();
  }

  // Typing over a known guest's name makes a new guest, who must not inherit their address.
  name.addEventListener("input", () => {
    if (guestId.value) fillIn({});
  });
  suggestions.addEventListener("click", ({ target }) => {
    const profile = target.closest("button").dataset;
    fillIn(profile);
    name.value = profile.name;
    closeSuggestions();
  });
  // The list shows only while the focus is in the picker, so a press must not take it away.
  suggestions.addEventListener("pointerdown", (event) => event.preventDefault());
  picker.addEventListener("keydown", (event) => {
    const stops = [name, ...suggestions.children];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      stops[stops.indexOf(event.target) + step]?.focus();
    } else if (event.key === "Escape") {
      closeSuggestions();
    }
  });
}

for (const stay of document.querySelectorAll("[data-stay]")) keepDepartureAfterArrival(stay);

const sale = document.getElementById("sale");
if (sale) {
  keepPriceCurrent(sale);
  keepChosenRoom();
  focusFirstField(sale);
}

const picker = document.querySelector(".picker");
if (picker) offerKnownGuests(picker);
