// The selling forms: a price that follows the fields, and picking a known guest.
import { addDays, daysBetween } from "../days.js";

for (const stay of document.querySelectorAll("[data-stay]")) {
  const [arrival, departure] = stay.querySelectorAll("[type=date]");
  // Each typed digit makes a date of its own. So the departure always follows from the one that was last
  // entered, and returns to it if the final arrival allows.
  const read = () => ({ day: departure.value, nights: daysBetween(arrival.value, departure.value) });
  let entered = read();
  let isTheClerks = false;
  departure.addEventListener("input", () => {
    entered = read();
    isTheClerks = true;
  });
  arrival.addEventListener("input", () => {
    // The same day is day use, which only a departure that the clerk entered can mean.
    const isOvertaken = isTheClerks ? arrival.value > entered.day : arrival.value >= entered.day;
    const follows = isOvertaken && entered.day && arrival.validity.valid;
    const nights = entered.nights >= 0 ? entered.nights : 1;
    departure.value = follows ? addDays(arrival.value, nights) : entered.day;
  });
}

const sale = document.getElementById("sale");
if (sale) {
  const unpriced = /^(name|email|phone|country|language|segment|channel|notes|override|option_until|accept_dirty|contact_choice)$/;
  const showWhatIsNeeded = () => {
    if (sale.querySelector("[data-open-more]")) sale.querySelectorAll(".more").forEach((more) => (more.open = true));
  };
  sale.addEventListener("input", ({ target }) => unpriced.test(target.name) || htmx.trigger(sale, "reprice"));
  document.addEventListener("htmx:afterSettle", showWhatIsNeeded);
  // The list of free rooms is replaced as the dates change. A room that is no longer in it becomes "Automatic".
  let room;
  document.addEventListener("htmx:oobBeforeSwap", ({ detail }) => (room = detail.target.value));
  document.addEventListener("htmx:oobAfterSwap", ({ detail: { target } }) => {
    target.value = room;
    if (target.selectedIndex < 0) target.value = "0";
  });
  // A reply that is still on its way must not alter the form as it is being sent.
  sale.addEventListener("submit", () => htmx.trigger(sale, "htmx:abort"));
  showWhatIsNeeded();
  (sale.querySelector("[aria-invalid=true]") ?? sale.querySelector("[data-autofocus] input"))?.focus();
}

const picker = document.querySelector(".picker");
if (picker) {
  const [name, guest] = ["name", "guest"].map((field) => picker.querySelector(`[name=${field}]`));
  const list = picker.querySelector(".suggestions");
  const details = ["email", "phone", "country", "language"].map((field) => name.form.elements[field]).filter(Boolean);
  const choose = (data) => {
    guest.value = data.guest ?? "";
    for (const field of details) field.value = data[field.name] ?? "";
    picker.querySelector("[data-known-guest]").hidden = !guest.value;
    // An answer about one guest's profile says nothing about another's.
    document.getElementById("contact-question")?.remove();
  };
  // Typing over a known guest's name makes a new guest, who must not inherit their address.
  name.addEventListener("input", () => guest.value && choose({}));
  list.addEventListener("click", ({ target }) => {
    const { dataset } = target.closest("button");
    choose(dataset);
    name.value = dataset.name;
    name.focus();
    list.replaceChildren();
  });
  list.addEventListener("pointerdown", (event) => event.preventDefault());
  picker.addEventListener("keydown", (event) => {
    const stops = [name, ...list.children];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      stops[stops.indexOf(event.target) + step]?.focus();
    } else if (event.key === "Escape") {
      name.focus();
      list.replaceChildren();
    }
  });
}
