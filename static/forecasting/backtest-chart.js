// The rooms sold each night, beside what the forecast and the baseline said at one lead.
import { axisTitle, dataOf, drawOnChoice, plot, token } from "../charts.js";

const { nights, sold, leads } = dataOf("backtest-data");

function line(name, rooms, style) {
  return { name, x: nights, y: rooms, mode: "lines", line: style, hovertemplate: "%{y:.0f}" };
}

// One outline for each stretch of nights, so that the range is not drawn across a closed season.
function range({ low, high }) {
  const stretches = [[]];
  low.forEach((rooms, index) => (rooms === null ? stretches.push([]) : stretches.at(-1).push(index)));
  const along = (edge, stretch) => stretch.map((index) => edge[index]);
  const outlines = (upper, lower) =>
    stretches
      .filter((stretch) => stretch.length)
      .flatMap((stretch) => [...along(upper, stretch), ...along(lower, stretch).reverse(), null]);
  return {
    x: outlines(nights, nights),
    y: outlines(high, low),
    mode: "none",
    fill: "toself",
    fillcolor: token("chart-interval"),
    hoverinfo: "skip",
  };
}

function draw(place) {
  const lead = leads[place];
  const traces = [
    range(lead),
    line("Rule of thumb", lead.baseline, { color: token("chart-last-year"), width: 1, dash: "dot" }),
    line("Forecast", lead.forecast, { color: token("accent"), width: 2 }),
    line("Sold", sold, { color: token("text"), width: 1.25 }),
  ];
  plot("backtest-chart", traces, {
    // So that a finger scrolls the chart.
    dragmode: false,
    xaxis: { type: "date", hoverformat: "%a %-d %b %Y" },
    yaxis: { rangemode: "tozero", title: axisTitle("Rooms") },
  });
}

// A month ahead, if the history is long enough for that.
drawOnChoice("lead", String(Math.min(1, leads.length - 1)), draw);
