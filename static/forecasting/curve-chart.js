import { plot, token } from "../charts.js";

const { rows, forecast } = JSON.parse(document.getElementById("curve-data").textContent);
const [x, thisYear, lastYear] = [0, 1, 2].map((column) => rows.map((row) => row[column]));
const curve = (name, y, line) => ({ x, y, name, mode: "lines", line: { shape: "hv", ...line }, hovertemplate: "%{y} rooms" });
const traces = [
  curve("Last year", lastYear, { color: token("chart-last-year"), width: 1.5, dash: "dot" }),
  curve("This year", thisYear, { color: token("accent"), width: 2.5 }),
];
if (forecast) {
  const [low, rooms, high] = forecast;
  const [lead, books] = rows.findLast((row) => row[1] !== null) ?? [0, rooms];
  traces.push(
    { x: [lead, 0, 0], y: [books, low, high], mode: "none", fill: "toself", fillcolor: token("chart-interval"), hoverinfo: "skip" },
    { x: [0], y: [rooms], name: "Forecast", mode: "markers", marker: { color: token("accent"), size: 9 }, hovertemplate: "%{y:.0f} rooms" },
  );
}
plot("curve-chart", traces, {
  xaxis: { range: [x[0], -3], title: { text: "Days before the night", standoff: 6 } },
  yaxis: { rangemode: "tozero", title: { text: "Rooms on the books", standoff: 6 } },
});
