// What the charts of all staff pages share.
const style = getComputedStyle(document.body);

export const token = (name) => style.getPropertyValue(`--${name}`).trim();

export function plot(element, traces, { xaxis, yaxis, ...layout }) {
  Plotly.react(
    element,
    traces,
    {
      margin: { l: 56, r: 20, t: 16, b: 32 },
      font: { family: style.fontFamily, size: 12, color: token("muted") },
      showlegend: false,
      legend: { orientation: "h", x: 1, xanchor: "right", y: 1, yanchor: "bottom" },
      hovermode: "x unified",
      hoverlabel: { bgcolor: token("surface"), bordercolor: token("line"), font: { color: token("text") } },
      xaxis: { fixedrange: true, automargin: true, showgrid: false, zeroline: false, ...xaxis },
      yaxis: { fixedrange: true, automargin: true, gridcolor: token("line-soft"), zeroline: false, ticksuffix: " ", ...yaxis },
      ...layout,
    },
    { displayModeBar: false, responsive: true },
  );
}

// Calls `draw` with the first value, and again whenever a button with that data attribute is pressed.
export function choose(name, first, draw) {
  const buttons = document.querySelectorAll(`button[data-${name}]`);
  const show = (value) => {
    draw(value);
    for (const button of buttons) button.setAttribute("aria-pressed", button.dataset[name] === value);
  };
  for (const button of buttons) button.addEventListener("click", () => show(button.dataset[name]));
  show(first);
}
