// A night's booking curve beside last year's, and the forecast as a fan from today's books.
import { axisTitle, dataOf, plot, token } from "../charts.js";

const { rows, forecast } = dataOf("curve-data");
const daysBefore = rows.map((row) => row[0]);
const thisYear = rows.map((row) => row[1]);
const lastYear = rows.map((row) => row[2]);

function curve(name, rooms, line) {
  return {
    name,
    x: daysBefore,
    y: rooms,
    mode: "lines",
    line: { shape: "hv", ...line },
    hovertemplate: "%{y} rooms",
  };
}

function forecastTraces([low, rooms, high]) {
  const [daysLeft, onTheBooks] = rows.findLast((row) => row[1] !== null) ?? [0, rooms];
  const fan = {
    x: [daysLeft, 0, 0],
    y: [onTheBooks, low, high],
    mode: "none",
    fill: "toself",
    fillcolor: token("chart-interval"),
    hoverinfo: "skip",
  };
  const point = {
    name: "Forecast",
    x: [0],
    y: [rooms],
    mode: "markers",
    marker: { color: token("accent"), size: 9 },
    hovertemplate: "%{y:.0f} rooms",
  };
  return [fan, point];
}

const traces = [
  curve("Last year", lastYear, { color: token("chart-last-year"), width: 1.5, dash: "dot" }),
  curve("This year", thisYear, { color: token("accent"), width: 2.5 }),
];
if (forecast) traces.push(...forecastTraces(forecast));

plot("curve-chart", traces, {
  // The axis runs backwards, and a little past the night so that the forecast's point is whole.
  xaxis: { range: [daysBefore[0], -3], title: axisTitle("Days before the night") },
  yaxis: { rangemode: "tozero", title: axisTitle("Rooms on the books") },
});
