// The outlook as a calendar, with a row for each month. A `night` is an index in the outlook's lists.
import { drawOnChoice } from "../charts.js";
import { firstOfMonth, nightUrl, outlook, weekday } from "./forecast-data.js";

// A month of 31 days that begins on a Sunday needs them all.
const DAY_COLUMNS = 37;
// The shares of the hotel's rooms at which a colour is full.
const FULL_DIFFERENCE = 0.3;
const FULL_INTERVAL = 0.6;

const map = document.getElementById("heat-map");

// Each of these gives a cell's text, and its colour's strength from -1 (red) through 0 (none) to 1 (full).
function occupancy(rooms, night) {
  const capacity = outlook.capacity[night];
  // Squared, so that the fullest nights stand out.
  return { text: Math.round((100 * rooms[night]) / capacity), strength: (rooms[night] / capacity) ** 2 };
}

function difference(rooms, others, night) {
  if (others[night] === null) return { text: "·", strength: 0 };
  const lead = rooms[night] - others[night];
  const rounded = Math.round(lead);
  const text = rounded > 0 ? `+${rounded}` : String(rounded).replace("-", "−");
  return { text, strength: lead / outlook.capacity[night] / FULL_DIFFERENCE };
}

function intervalWidth(night) {
  const width = outlook.high[night] - outlook.low[night];
  return { text: Math.round(width), strength: width / outlook.capacity[night] / FULL_INTERVAL };
}

const MEASURES = {
  forecast: {
    note: "Percent of the rooms there are. A ring marks an override.",
    of: (night) => occupancy(outlook.forecast, night),
  },
  books: {
    note: "Percent of the rooms there are.",
    of: (night) => occupancy(outlook.books, night),
  },
  interval: {
    note: "The width of the 80% interval, in rooms: the darker, the less certain.",
    of: intervalWidth,
  },
  pace: {
    note: "Rooms on the books, less those on the books 364 days ago for the same weekday.",
    of: (night) => difference(outlook.books, outlook.booksLastYear, night),
  },
  budget: {
    note: "Rooms forecast, less the month’s budget spread evenly.",
    of: (night) => difference(outlook.forecast, outlook.budget, night),
  },
};

function inWords(date, options) {
  return new Date(date).toLocaleDateString("en-GB", { timeZone: "UTC", ...options });
}

function addCell(tag, text, row, column) {
  const cell = map.appendChild(document.createElement(tag));
  cell.textContent = text;
  cell.style.gridArea = `${row} / ${column}`;
  return cell;
}

function tooltip(night) {
  const rounded = (figure) => Math.round(outlook[figure][night]);
  const date = inWords(outlook.dates[night], { dateStyle: "full" });
  const forecast = `${rounded("forecast")} rooms${outlook.isOwn[night] ? " by override" : ""}`;
  const interval = `${rounded("low")} to ${rounded("high")}`;
  return `${date}: ${forecast} (${interval}), ${outlook.books[night]} on the books`;
}

function addNight(night, measure, row) {
  const date = outlook.dates[night];
  const dayOfMonth = Number(date.slice(8));
  const { text, strength } = outlook.capacity[night] ? measure.of(night) : { text: "×", strength: 0 };
  const cell = addCell("a", text, row, 1 + weekday(firstOfMonth(date)) + dayOfMonth);
  cell.title = tooltip(night);
  cell.href = nightUrl(date);
  // The table by day has the same links for the keyboard.
  cell.tabIndex = -1;
  cell.dataset.dayOfMonth = dayOfMonth;
  cell.classList.toggle("own", outlook.isOwn[night]);
  cell.classList.toggle("below", strength < 0);
  cell.style.setProperty("--strength", `${Math.round(100 * Math.min(Math.abs(strength), 1))}%`);
}

function draw(name) {
  const measure = MEASURES[name];
  document.getElementById("heat-note").textContent = `${measure.note} Each night leads to its own page.`;
  map.replaceChildren();
  // The first row names the weekdays, and the first column the months.
  for (let column = 0; column < DAY_COLUMNS; column++) {
    addCell("small", "MTWTFSS"[column % 7], 1, column + 2);
  }
  let row = 1;
  outlook.dates.forEach((date, night) => {
    if (night === 0 || date === firstOfMonth(date)) {
      row += 1;
      addCell("b", inWords(date, { month: "short", year: "2-digit" }), row, 1);
    }
    addNight(night, measure, row);
  });
}

drawOnChoice("heat", "forecast", draw);
