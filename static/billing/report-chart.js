import { choose, plot, token } from "../charts.js";

const charts = JSON.parse(document.getElementById("report-data").textContent);
// Plotly reads some tags in a label, and a segment's name is a user's text.
const asText = (label) => label.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

function draw(index) {
  const { x, axis, isShare, series } = charts[index];
  const traces = series.map(({ name, y, text, isLastYear }, place) => ({
    name, y, x: x.map(asText), customdata: text, hovertemplate: "%{customdata}",
    ...(isLastYear && axis === "day" && x.length > 1
      ? { mode: "lines", line: { color: token("chart-last-year"), width: 1.5, dash: "dot" } }
      : { type: "bar", marker: { color: token(place ? "chart-books" : "accent") } }),
  }));
  const dates = { day: ["%-d %b", "%A %-d %B %Y"], month: ["%b %Y", "%B %Y"] }[axis];
  plot("report-chart", traces, {
    showlegend: series.length > 1,
    bargap: x.length > 120 ? 0 : x.length < 5 ? 0.6 : 0.25,
    xaxis: {
      type: dates ? "date" : "category",
      ...(dates && { tickformat: dates[0], hoverformat: dates[1] }),
      ...(dates && x.length <= 12 && { tickvals: x }),
    },
    yaxis: { rangemode: "tozero", tickformat: isShare ? ".0%" : "," },
  });
}

choose("chart", "0", draw);
