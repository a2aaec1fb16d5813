// The form works without this. It keeps hidden fields out of the address,
// and lets the calendar choose the dates.
const form = document.getElementById("search");
const calendar = document.getElementById("calendar");
const { arrival, departure } = form.elements;
// What the calendar's prices depend on: they are for the first room's party.
const CALENDAR_FIELDS = /^(arrival|adults1|children1|age1_\d)$/;
let month = "";
let loading;

function showParties() {
  form.querySelectorAll(".party").forEach((party, room) => {
    party.disabled = room >= Number(form.elements.rooms?.value ?? 1);
    const [, children, ...ages] = party.querySelectorAll("select");
    ages.forEach((age, child) => {
      age.required = child < Number(children.value);
      age.disabled = !age.required;
    });
  });
}

function markDays() {
  for (const button of calendar.querySelectorAll("[data-day]")) {
    const { day } = button.dataset;
    button.setAttribute("aria-pressed", day === arrival.value || day === departure.value);
    const isBetween = Boolean(arrival.value) && arrival.value < day && day < departure.value;
    button.classList.toggle("between", isBetween);
  }
}

async function loadCalendar(idToFocus) {
  loading?.abort();
  loading = new AbortController();
  const query = new URLSearchParams(new FormData(form));
  query.set("month", month || calendar.querySelector("[data-day]").dataset.day);
  try {
    const response = await fetch(`${calendar.dataset.address}?${query}`, { signal: loading.signal });
    if (!response.ok) return;
    calendar.innerHTML = await response.text();
  } catch {
    return;
  }
  markDays();
  if (!idToFocus) return;
  // At the first or the last month, the button that was pressed is gone.
  const button = document.getElementById(idToFocus) ?? calendar.querySelector(".turn");
  button.focus();
}

calendar.addEventListener("click", (event) => {
  const turn = event.target.closest("[data-month]");
  const day = event.target.closest("[data-day]")?.dataset.day;
  if (turn) {
    event.preventDefault();
    month = turn.dataset.month;
    loadCalendar(turn.id);
  } else if (day && arrival.value && !departure.value && day > arrival.value) {
    departure.value = day;
    form.querySelector("button").scrollIntoView({ block: "nearest", behavior: "smooth" });
  } else if (day) {
    arrival.value = day;
    departure.value = "";
  }
  markDays();
});

form.addEventListener("change", ({ target }) => {
  showParties();
  markDays();
  if (target === arrival && arrival.value && arrival.validity.valid) {
    if (departure.value <= arrival.value) departure.value = "";
    month = arrival.value;
  }
  if (CALENDAR_FIELDS.test(target.name)) loadCalendar();
});

showParties();
markDays();
