import { plot, token } from "../charts.js";

const SHOWN = 5;
const outcomes = JSON.parse(document.getElementById("outcomes").textContent);
const colours = ["accent", "chart-last-year", "info", "bad", "line-strong"].map(token);

for (const element of document.querySelectorAll("[data-outcome]")) {
  const { past, actual, ahead, results } = outcomes[element.dataset.outcome];
  const mode = ahead.length > 3 ? "lines" : "lines+markers";
  const edge = { x: ahead, mode: "lines", line: { width: 0 }, hoverinfo: "skip", showlegend: false };
  const hovertemplate = "%{y:,.4~r}";
  const forecasts = results.map(({ method, mean }, place) => ({
    name: method,
    x: ahead,
    y: mean,
    mode,
    hovertemplate,
    line: { color: colours[place % SHOWN], width: place ? 1.5 : 2.5 },
    visible: place < SHOWN || "legendonly",
  }));
  const traces = [
    { ...edge, y: results[0].low },
    { ...edge, y: results[0].high, fill: "tonexty", fillcolor: token("chart-interval") },
    { name: "Actual", x: past, y: actual, mode: "lines", hovertemplate, line: { color: token("text"), width: 1.5 } },
    ...forecasts,
  ];
  const legend = { traceorder: "normal", ...(results.length <= 8 && { orientation: "h", y: 1, yanchor: "bottom" }) };
  plot(element, traces, { showlegend: true, yaxis: { rangemode: "tozero" }, legend });
}
