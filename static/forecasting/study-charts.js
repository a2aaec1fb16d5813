// A study's forecasts beside what happened, with the interval of the first method.
import { dataOf, plot, token } from "../charts.js";

// Further methods are only in the legend, until they are clicked there.
const METHODS_SHOWN = 5;
const outcomes = dataOf("outcomes");
const colours = ["accent", "chart-last-year", "info", "bad", "line-strong"].map(token);

for (const element of document.querySelectorAll("[data-outcome]")) {
  const { past, actual, ahead, results } = outcomes[element.dataset.outcome];
  const mode = ahead.length > 3 ? "lines" : "lines+markers";
  const edge = { x: ahead, mode: "lines", line: { width: 0 }, hoverinfo: "skip", showlegend: false };
  const hovertemplate = "%{y:,.4~r}";
  const forecasts = results.map(({ method, mean }, rank) => ({
    name: method,
    x: ahead,
    y: mean,
    mode,
    hovertemplate,
    line: { color: colours[rank % METHODS_SHOWN], width: rank === 0 ? 2.5 : 1.5 },
    visible: rank < METHODS_SHOWN ? true : "legendonly",
  }));
  const actualLine = { color: token("text"), width: 1.5 };
  const traces = [
    { ...edge, y: results[0].low },
    { ...edge, y: results[0].high, fill: "tonexty", fillcolor: token("chart-interval") },
    { name: "Actual", x: past, y: actual, mode: "lines", hovertemplate, line: actualLine },
    ...forecasts,
  ];
  const legend = { traceorder: "normal" };
  // A short legend fits above the chart.
  if (results.length <= 8) Object.assign(legend, { orientation: "h", y: 1, yanchor: "bottom" });
  plot(element, traces, { showlegend: true, yaxis: { rangemode: "tozero" }, legend });
}
