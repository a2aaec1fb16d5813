// How well the chances of booking tell who books.
import { axisTitle, dataOf, drawOnChoice, plot, token } from "../charts.js";

const { reached, calibration, counts, curves } = dataOf("model-data");

const shareAxis = (text) => ({ title: axisTitle(text), tickformat: ".0%", rangemode: "tozero" });

function diagonal(end) {
  const line = { color: token("line-strong"), dash: "dot" };
  return { x: [0, end], y: [0, end], mode: "lines", hoverinfo: "skip", line };
}

function modelCurve(x, y, mode) {
  const line = { color: token("accent"), width: 2.5 };
  return { x, y, mode, line, hovertemplate: "%{y:.0%}<extra></extra>" };
}

function drawBookersReached() {
  const handled = reached.map((_, percent) => percent / 100);
  plot("reached", [diagonal(1), modelCurve(handled, reached, "lines")], {
    xaxis: shareAxis("Requests handled, the likeliest first"),
    yaxis: shareAxis("Bookers reached"),
  });
}

function drawCalibration() {
  const given = calibration.map((point) => point[0]);
  const booked = calibration.map((point) => point[1]);
  const highest = Math.max(...given, ...booked);
  plot("calibration", [diagonal(highest), modelCurve(given, booked, "lines+markers")], {
    xaxis: shareAxis("Chance given"),
    yaxis: shareAxis("Booked"),
  });
}

function drawQualityByFeatures(measure) {
  const traces = curves.map(([name, points]) => ({
    name,
    x: counts,
    y: points.map((point) => point[measure]),
    hovertemplate: "%{y:.3f}",
  }));
  plot("by-count", traces, {
    showlegend: true,
    colorway: ["accent", "info", "chart-last-year", "bad", "line-strong", "text"].map(token),
    xaxis: { title: axisTitle("Features"), tickvals: counts },
  });
}

drawBookersReached();
drawCalibration();
drawOnChoice("measure", "auc", drawQualityByFeatures);
