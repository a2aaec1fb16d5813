const element = document.getElementById("report-chart");
const charts = JSON.parse(document.getElementById("report-data").textContent);
const buttons = document.querySelectorAll("button[data-chart]");
const style = getComputedStyle(element);
const token = (name) => style.getPropertyValue(`--${name}`).trim();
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
  const layout = {
    margin: { l: 60, r: 20, t: 16, b: 32 },
    font: { family: style.fontFamily, size: 12, color: token("muted") },
    showlegend: series.length > 1,
    legend: { orientation: "h", x: 1, xanchor: "right", y: 1, yanchor: "bottom" },
    hovermode: "x unified",
    hoverlabel: { bgcolor: token("surface"), bordercolor: token("line"), font: { color: token("text") } },
    bargap: x.length > 120 ? 0 : x.length < 5 ? 0.6 : 0.25,
    xaxis: {
      fixedrange: true, automargin: true, showgrid: false, type: dates ? "date" : "category",
      ...(dates && { tickformat: dates[0], hoverformat: dates[1] }),
      ...(dates && x.length <= 12 && { tickvals: x }),
    },
    yaxis: {
      fixedrange: true, automargin: true, rangemode: "tozero", gridcolor: token("line-soft"), zeroline: false,
      ticksuffix: " ", tickformat: isShare ? ".0%" : ",",
    },
  };
  Plotly.react(element, traces, layout, { displayModeBar: false, responsive: true });
  for (const button of buttons) button.setAttribute("aria-pressed", Number(button.dataset.chart) === index);
}

for (const button of buttons) button.addEventListener("click", () => draw(Number(button.dataset.chart)));
draw(0);
