// The occupancy forecast, for a number of nights or as the mean of each week or month.
import { axisTitle, drawOnChoice, plot, token } from "../charts.js";
import { firstOfMonth, nightUrl, outlook, weekday } from "./forecast-data.js";

const DAY = 86_400_000;
const monday = (date) => new Date(new Date(date) - weekday(date) * DAY).toISOString().slice(0, 10);
const PERIODS = {
  week: { startOf: monday, hoverformat: "Week of %-d %B %Y" },
  month: { startOf: firstOfMonth, hoverformat: "%B %Y" },
};
const chart = document.getElementById("forecast-chart");

function mean(values) {
  if (values.includes(null)) return null;
  return values.reduce((sum, value) => sum + value) / values.length;
}

// The chart's points, each of which stands for one night or for a period's nights.
class Points {
  // `shown` is a number of nights, "week" or "month".
  constructor(shown) {
    this.period = PERIODS[shown];
    const dates = this.period ? outlook.dates : outlook.dates.slice(0, Number(shown));
    const dateOf = this.period?.startOf ?? ((date) => date);
    const nightsByDate = Map.groupBy(dates.keys(), (night) => dateOf(dates[night]));
    this.dates = [...nightsByDate.keys()];
    // For each point, the indexes of its nights in the outlook's lists.
    this.nights = [...nightsByDate.values()];
    this.isDense = this.dates.length > 90;
    this.hovertemplate = this.period ? "%{y:.0f} rooms a night" : "%{y:.0f} rooms";
  }

  values(figure) {
    return this.nights.map((nights) => mean(nights.map((night) => outlook[figure][night])));
  }

  trace(figure, options) {
    return { x: this.dates, y: this.values(figure), ...options };
  }

  line(figure, name, colour, style) {
    const line = { color: token(colour), width: 1.5, ...style };
    return this.trace(figure, { name, mode: "lines", hovertemplate: this.hovertemplate, line });
  }
}

function booksBars(points) {
  return points.trace("books", {
    name: "On the books",
    type: "bar",
    marker: { color: token("chart-books") },
    hovertemplate: points.hovertemplate,
  });
}

function intervalBand(points) {
  const edge = { mode: "lines", line: { width: 0 }, hoverinfo: "skip" };
  return [
    points.trace("low", edge),
    points.trace("high", { ...edge, fill: "tonexty", fillcolor: token("chart-interval") }),
  ];
}

function lastYearLine(points) {
  const dash = points.isDense ? "solid" : "dot";
  const opacity = points.isDense ? 0.6 : 1;
  return { ...points.line("lastYear", "Last year", "chart-last-year", { dash }), opacity };
}

// The dashboard sends neither of these.
function paceAndBudgetLines(points) {
  if (!outlook.budget) return [];
  return [
    points.line("booksLastYear", "Same time last year", "muted", { width: 1 }),
    points.line("budget", "Budget", "chart-budget", { dash: "dash", shape: "hvh" }),
  ];
}

function forecastLine(points) {
  const highs = points.values("high");
  return {
    ...points.line("forecast", "Forecast", "accent", { width: points.isDense ? 1.75 : 2.5 }),
    customdata: points.values("low").map((low, index) => [low, highs[index]]),
    hovertemplate: `${points.hovertemplate} (%{customdata[0]:.0f} to %{customdata[1]:.0f})`,
  };
}

function overrideRings(points) {
  const isOverridden = points.nights.map((nights) => nights.some((night) => outlook.isOwn[night]));
  if (!isOverridden.includes(true)) return [];
  const overridden = (values) => values.filter((_, index) => isOverridden[index]);
  const rings = {
    x: overridden(points.dates),
    y: overridden(points.values("forecast")),
    mode: "markers",
    marker: { symbol: "circle-open", size: 11, color: token("warn"), line: { width: 2 } },
    hovertemplate: `${points.period ? "With an override" : "An override"}<extra></extra>`,
  };
  return [rings];
}

function fullHouseLine() {
  const color = token("muted");
  return {
    type: "line",
    xref: "paper",
    x0: 0,
    x1: 1,
    y0: outlook.rooms,
    y1: outlook.rooms,
    line: { color, width: 1, dash: "dash" },
    label: {
      text: `Full house: ${outlook.rooms}`,
      textposition: "end",
      yanchor: "bottom",
      font: { size: 11, color },
    },
  };
}

function draw(shown) {
  const points = new Points(shown);
  const { period, isDense } = points;
  const traces = [
    booksBars(points),
    ...intervalBand(points),
    lastYearLine(points),
    ...paceAndBudgetLines(points),
    forecastLine(points),
    ...overrideRings(points),
  ];
  const mostRooms = Math.max(outlook.rooms, ...points.values("books"), ...points.values("lastYear"));
  plot(chart, traces, {
    bargap: isDense ? 0 : 0.25,
    xaxis: {
      tickformat: isDense || period ? "%b %Y" : "%-d %b",
      hoverformat: period?.hoverformat ?? "%A %-d %B %Y",
    },
    yaxis: { title: axisTitle(period ? "Rooms a night" : "Rooms"), range: [0, 1.1 * mostRooms] },
    shapes: [fullHouseLine()],
  });
  chart.removeAllListeners("plotly_click");
  if (!period) chart.on("plotly_click", (click) => location.assign(nightUrl(click.points[0].x)));
}

drawOnChoice("nights", "90", draw);
