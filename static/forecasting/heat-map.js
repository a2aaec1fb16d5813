import { choose } from "../charts.js";
import { data, nightUrl, weekday } from "./forecast-data.js";

const map = document.getElementById("heat-map");
const named = (date, options) => new Date(date).toLocaleDateString("en-GB", { timeZone: "UTC", ...options });

// Each gives a cell's text, and its colour from -1 (red) through 0 (none) to 1 (full).
const share = (rooms, n) => [Math.round((100 * rooms) / data.capacity[n]), (rooms / data.capacity[n]) ** 2];
const gap = (rooms, other, n) =>
  other === null ? ["·", 0] : [`${rooms >= other + 0.5 ? "+" : ""}${Math.round(rooms - other) || 0}`.replace("-", "−"), (rooms - other) / data.capacity[n] / 0.3];
const measures = {
  forecast: ["Percent of the rooms there are. A ring marks an override.", (n) => share(data.forecast[n], n)],
  books: ["Percent of the rooms there are.", (n) => share(data.books[n], n)],
  interval: [
    "The width of the 80% interval, in rooms: the darker, the less certain.",
    (n) => [Math.round(data.high[n] - data.low[n]), (data.high[n] - data.low[n]) / data.capacity[n] / 0.6],
  ],
  pace: ["Rooms on the books, less those on the books 364 days ago for the same weekday.", (n) => gap(data.books[n], data.booksLastYear[n], n)],
  budget: ["Rooms forecast, less the month’s budget spread evenly.", (n) => gap(data.forecast[n], data.budget[n], n)],
};

function place(tag, text, row, column) {
  const element = map.appendChild(document.createElement(tag));
  element.textContent = text;
  element.style.gridArea = `${row} / ${column}`;
  return element;
}

function draw(name) {
  const [note, measure] = measures[name];
  document.getElementById("heat-note").textContent = `${note} Each night leads to its own page.`;
  map.replaceChildren();
  for (let column = 0; column < 37; column++) place("small", "MTWTFSS"[column % 7], 1, column + 2);
  let row = 1;
  data.dates.forEach((date, n) => {
    const day = Number(date.slice(8));
    if (day === 1 || n === 0) place("b", named(date, { month: "short", year: "2-digit" }), ++row, 1);
    const [text, strength] = data.capacity[n] ? measure(n) : ["×", 0];
    const cell = place("a", text, row, weekday(`${date.slice(0, 8)}01`) + day + 1);
    const [forecast, low, high] = [data.forecast, data.low, data.high].map((rooms) => Math.round(rooms[n]));
    cell.title = `${named(date, { dateStyle: "full" })}: ${forecast} rooms${data.isOwn[n] ? " by override" : ""} (${low} to ${high}), ${data.books[n]} on the books`;
    cell.href = nightUrl(date);
    // The table by day has the same links for the keyboard.
    cell.tabIndex = -1;
    cell.dataset.dayOfMonth = day;
    cell.classList.toggle("own", data.isOwn[n]);
    cell.classList.toggle("below", strength < 0);
    cell.style.setProperty("--strength", `${Math.round(100 * Math.min(Math.abs(strength), 1))}%`);
  });
}

choose("heat", "forecast", draw);
