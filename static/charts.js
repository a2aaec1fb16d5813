// What the charts of all staff pages share.
const style = getComputedStyle(document.body);

// The value of one of the stylesheet's design tokens.
export const token = (name) => style.getPropertyValue(`--${name}`).trim();
export const dataOf = (id) => JSON.parse(document.getElementById(id).textContent);
export const axisTitle = (text) => ({ text, standoff: 6 });

export function plot(element, traces, { xaxis, yaxis, ...layout }) {
  const axis = { fixedrange: true, automargin: true, zeroline: false };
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
      xaxis: { ...axis, showgrid: false, ...xaxis },
      yaxis: { ...axis, gridcolor: token("line-soft"), ticksuffix: " ", ...yaxis },
      ...layout,
    },
    { displayModeBar: false, responsive: true },
  );
}

// Calls `draw` with the first value, and again whenever a button with that data attribute is pressed.
export function drawOnChoice(name, first, draw) {
  const buttons = document.querySelectorAll(`button[data-${name}]`);
  const show = (value) => {
    draw(value);
    for (const button of buttons) button.setAttribute("aria-pressed", button.dataset[name] === value);
  };
  for (const button of buttons) button.addEventListener("click", () => show(button.dataset[name]));
  show(first);
}
