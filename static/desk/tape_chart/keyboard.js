// Everything that dragging does, with a cursor on one room and night.
import { place } from "./chart.js";
import { Draft } from "./draft.js";

const STEPS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0], PageUp: [-15, 0], PageDown: [15, 0] };
const within = (value, low, high) => Math.min(Math.max(value, low), high);

export function listenToKeyboard(chart, desk) {
  const marker = Object.assign(document.createElement("div"), { className: "tape-cursor" });
  let key = null;
  let night = within(chart.data.today, 0, chart.data.days - 1);
  const current = () => chart.rows.find((row) => row.key === key) ?? chart.rows[0];
  const neighbour = (row, down) => chart.rows[within(chart.rows.indexOf(row) + down, 0, chart.rows.length - 1)];
  const draw = () => current().node.lastChild.append(place(marker, night, night + 1));

  function goTo(row, day) {
    [key, night] = [row.key, within(day, 0, chart.data.days - 1)];
    draw();
    marker.scrollIntoView({ block: "nearest", inline: "nearest" });
    const stay = chart.barOn(row, night)?.stay;
    desk.announce(`${chart.nameOf(row)}, ${chart.words(night)}: ${stay ? `${stay.name}, until ${chart.words(stay.to)}` : "free"}`);
  }

  function whileDrafting(draft, pressed) {
    if (STEPS[pressed]) {
      const [down, right] = STEPS[pressed];
      draft.shift(draft.days + right, neighbour(draft.row, down));
      draft.reveal();
      desk.announce(draft.describe());
    } else if (pressed === "Enter") {
      desk.commit().then((isSaved) => isSaved && goToStay(draft.stay.id));
    } else if (pressed === "Escape") {
      desk.cancel();
    } else {
      return false;
    }
    return true;
  }

  function atRest(pressed, withShift) {
    const row = current();
    const bar = chart.barOn(row, night);
    const begin = (kind) => desk.begin(() => new Draft(chart, kind, row, night, bar), bar);
    const kind = { m: "move", e: "extend" }[pressed.toLowerCase()];
    if (pressed === "ArrowRight" && withShift && !bar) {
      if (begin("create")) whileDrafting(desk.draft, pressed);
    } else if (STEPS[pressed]) {
      goTo(neighbour(row, STEPS[pressed][0]), night + STEPS[pressed][1]);
    } else if (pressed === "Enter") {
      bar ? desk.open(bar.stay) : begin("create") && desk.commit();
    } else if (kind && bar) {
      if (begin(kind)) desk.announce(`${desk.draft.describe()}. Use the arrow keys, then Enter.`);
    } else {
      return false;
    }
    return true;
  }

  function goToStay(id) {
    const isIt = (bar) => bar.stay.id === id;
    const rows = chart.rows.filter((row) => row.bars.some(isIt));
    const row = rows.find((row) => row.bars.some((bar) => isIt(bar) && bar.to === bar.stay.to)) ?? rows[0];
    if (row) goTo(row, Math.max(row.bars.find(isIt).from, 0));
    return row;
  }

  chart.root.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || desk.isSaving || desk.isPressed) return;
    if (desk.draft ? whileDrafting(desk.draft, event.key) : atRest(event.key, event.shiftKey)) event.preventDefault();
  });
  chart.root.addEventListener("redrawn", draw);
  draw();
  // A reservation's page links here with its stay's id.
  if (goToStay(Number(location.hash.slice(1)))) chart.root.focus();
}
