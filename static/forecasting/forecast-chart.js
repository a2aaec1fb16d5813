import { choose, plot, token } from "../charts.js";
import { data, nightUrl, weekday } from "./forecast-data.js";

const chart = document.getElementById("forecast-chart");
const startOf = {
  week: (date) => new Date(new Date(date) - weekday(date) * 864e5).toISOString().slice(0, 10),
  month: (date) => `${date.slice(0, 8)}01`,
};

// Each point's date, and its nights by their place in the data.
function points(shown) {
  if (!startOf[shown]) return data.dates.slice(0, Number(shown)).map((date, place) => [date, [place]]);
  return [...Map.groupBy(data.dates.keys(), (place) => startOf[shown](data.dates[place]))];
}

function draw(shown) {
  const groups = points(shown);
  const mean = (values) => (values.includes(null) ? null : values.reduce((a, b) => a + b) / values.length);
  const series = (name) => groups.map(([, places]) => mean(places.map((place) => data[name][place])));
  const x = groups.map(([date]) => date);
  const [low, high, isDense] = [series("low"), series("high"), x.length > 90];
  const hovertemplate = `%{y:.0f} rooms${startOf[shown] ? " a night" : ""}`;
  const line = (key, name, color, style) => ({
    x, y: series(key), name, mode: "lines", hovertemplate, line: { color: token(color), width: 1.5, ...style },
  });
  const edge = { x, mode: "lines", line: { width: 0 }, hoverinfo: "skip" };
  const traces = [
    { x, y: series("books"), name: "On the books", type: "bar", marker: { color: token("chart-books") }, hovertemplate },
    { ...edge, y: low },
    { ...edge, y: high, fill: "tonexty", fillcolor: token("chart-interval") },
    { ...line("lastYear", "Last year", "chart-last-year", { dash: isDense ? "solid" : "dot" }), opacity: isDense ? 0.6 : 1 },
    ...(data.budget
      ? [line("booksLastYear", "Same time last year", "muted", { width: 1 }), line("budget", "Budget", "chart-budget", { dash: "dash", shape: "hvh" })]
      : []),
    {
      ...line("forecast", "Forecast", "accent", { width: isDense ? 1.75 : 2.5 }),
      customdata: low.map((rooms, place) => [rooms, high[place]]),
      hovertemplate: `${hovertemplate} (%{customdata[0]:.0f} to %{customdata[1]:.0f})`,
    },
  ];
  const overridden = groups.map(([, places]) => places.some((place) => data.isOwn[place]));
  if (overridden.includes(true)) {
    traces.push({
      x: x.filter((_, place) => overridden[place]),
      y: series("forecast").filter((_, place) => overridden[place]),
      mode: "markers",
      marker: { symbol: "circle-open", size: 11, color: token("warn"), line: { width: 2 } },
      hovertemplate: `${startOf[shown] ? "With an override" : "An override"}<extra></extra>`,
    });
  }
  plot(chart, traces, {
    bargap: isDense ? 0 : 0.25,
    xaxis: {
      tickformat: isDense || startOf[shown] ? "%b %Y" : "%-d %b",
      hoverformat: { week: "Week of %-d %B %Y", month: "%B %Y" }[shown] ?? "%A %-d %B %Y",
    },
    yaxis: {
      title: { text: startOf[shown] ? "Rooms a night" : "Rooms", standoff: 6 },
      range: [0, 1.1 * Math.max(data.rooms, ...series("books"), ...series("lastYear"))],
    },
    shapes: [{
      type: "line", xref: "paper", x0: 0, x1: 1, y0: data.rooms, y1: data.rooms,
      line: { color: token("muted"), width: 1, dash: "dash" },
      label: { text: `Full house: ${data.rooms}`, textposition: "end", yanchor: "bottom", font: { size: 11, color: token("muted") } },
    }],
  });
  chart.removeAllListeners("plotly_click");
  if (!startOf[shown]) chart.on("plotly_click", ({ points: [{ x: date }] }) => location.assign(nightUrl(date)));
}

choose("nights", "90", draw);
