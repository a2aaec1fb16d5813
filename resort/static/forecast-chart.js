import { choose, plot, token } from "./charts.js";

const chart = document.getElementById("forecast-chart");
const data = JSON.parse(document.getElementById("forecast-data").textContent);

function draw(nights) {
  const first = (name) => data[name].slice(0, nights);
  const x = first("dates");
  const rooms = "%{y:.0f} rooms";
  const edge = { x, mode: "lines", line: { width: 0 }, hoverinfo: "skip" };
  const traces = [
    { x, y: first("books"), name: "On the books", type: "bar", marker: { color: token("chart-books") }, hovertemplate: rooms },
    { ...edge, y: first("low") },
    { ...edge, y: first("high"), fill: "tonexty", fillcolor: token("chart-interval") },
    {
      x, y: first("lastYear"), name: "Last year", mode: "lines", hovertemplate: rooms,
      line: { color: token("chart-last-year"), width: 1.5, dash: nights > 90 ? "solid" : "dot" },
      opacity: nights > 90 ? 0.6 : 1,
    },
    {
      x, y: first("forecast"), name: "Forecast", mode: "lines",
      line: { color: token("accent"), width: nights > 90 ? 1.75 : 2.5 },
      customdata: first("low").map((low, index) => [low, data.high[index]]),
      hovertemplate: `${rooms} (%{customdata[0]:.0f} to %{customdata[1]:.0f})`,
    },
  ];
  const layout = {
    bargap: nights > 90 ? 0 : 0.25,
    xaxis: { tickformat: nights > 90 ? "%b %Y" : "%-d %b", hoverformat: "%A %-d %B %Y" },
    yaxis: {
      title: { text: "Rooms", standoff: 6 },
      range: [0, 1.1 * Math.max(data.rooms, ...first("books"), ...first("lastYear"))],
    },
    shapes: [{
      type: "line", xref: "paper", x0: 0, x1: 1, y0: data.rooms, y1: data.rooms,
      line: { color: token("muted"), width: 1, dash: "dash" },
      label: { text: `Full house: ${data.rooms}`, textposition: "end", yanchor: "bottom", font: { size: 11, color: token("muted") } },
    }],
  };
  plot(chart, traces, layout);
}

choose("nights", chart.dataset.nights, (nights) => draw(Number(nights)));
