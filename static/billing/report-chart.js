// A report's table as a chart, with a button for each of its measures.
import { dataOf, drawOnChoice, plot, token } from "../charts.js";

const charts = dataOf("report-data");
const DATE_FORMATS = {
  day: { tickformat: "%-d %b", hoverformat: "%A %-d %B %Y" },
  month: { tickformat: "%b %Y", hoverformat: "%B %Y" },
};

// Plotly reads some tags in a label, and a segment's name is a user's text.
const asText = (label) => label.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

function barGap(barCount) {
  if (barCount > 120) return 0;
  return barCount < 5 ? 0.6 : 0.25;
}

function xAxis({ x, axis }) {
  if (!DATE_FORMATS[axis]) return { type: "category" };
  const dateAxis = { type: "date", ...DATE_FORMATS[axis] };
  // Left to itself, Plotly would put ticks between so few dates.
  if (x.length <= 12) dateAxis.tickvals = x;
  return dateAxis;
}

function traces({ x, axis, series }) {
  return series.map(({ name, y, text, isLastYear }, index) => {
    const trace = { name, y, x: x.map(asText), customdata: text, hovertemplate: "%{customdata}" };
    if (isLastYear && axis === "day" && x.length > 1) {
      return { ...trace, mode: "lines", line: { color: token("chart-last-year"), width: 1.5, dash: "dot" } };
    }
    return { ...trace, type: "bar", marker: { color: token(index === 0 ? "accent" : "chart-books") } };
  });
}

function draw(index) {
  const chart = charts[index];
  plot("report-chart", traces(chart), {
    showlegend: chart.series.length > 1,
    bargap: barGap(chart.x.length),
    xaxis: xAxis(chart),
    yaxis: { rangemode: "tozero", tickformat: chart.isShare ? ".0%" : "," },
  });
}

drawOnChoice("chart", "0", draw);
