import { choose, plot, token } from "../charts.js";

const { reached, calibration, counts, curves } = JSON.parse(document.getElementById("model-data").textContent);
const share = (text) => ({ title: { text, standoff: 6 }, tickformat: ".0%", rangemode: "tozero" });
const diagonal = (end) => ({ x: [0, end], y: [0, end], mode: "lines", hoverinfo: "skip", line: { color: token("line-strong"), dash: "dot" } });
const own = { line: { color: token("accent"), width: 2.5 }, hovertemplate: "%{y:.0%}<extra></extra>" };

plot("reached", [diagonal(1), { x: reached.map((_, percent) => percent / 100), y: reached, mode: "lines", ...own }], {
  xaxis: share("Requests handled, the likeliest first"),
  yaxis: share("Bookers reached"),
});

const [given, booked] = [0, 1].map((place) => calibration.map((point) => point[place]));
plot("calibration", [diagonal(Math.max(...given, ...booked)), { x: given, y: booked, mode: "lines+markers", ...own }], {
  xaxis: share("Chance given"),
  yaxis: share("Booked"),
});

choose("measure", "auc", (measure) => {
  const traces = curves.map(([name, points]) => ({ name, x: counts, y: points.map((point) => point[measure]), hovertemplate: "%{y:.3f}" }));
  const colorway = ["accent", "info", "chart-last-year", "bad", "line-strong", "text"].map(token);
  plot("by-count", traces, { showlegend: true, colorway, xaxis: { title: { text: "Features", standoff: 6 }, tickvals: counts } });
});
