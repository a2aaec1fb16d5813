// Everything that dragging does, with a cursor on one room and night.
import { element, place } from "./chart.js";
import { Draft } from "./draft.js";

const STEPS = {
  ArrowLeft: { rows: 0, days: -1 },
  ArrowRight: { rows: 0, days: 1 },
  ArrowUp: { rows: -1, days: 0 },
  ArrowDown: { rows: 1, days: 0 },
  PageUp: { rows: -15, days: 0 },
  PageDown: { rows: 15, days: 0 },
};
const DRAFT_KEYS = { m: "move", e: "extend" };

const indexWithin = (index, length) => Math.min(Math.max(index, 0), length - 1);

export function listenToKeyboard(chart, desk) {
  const cursor = element("tape-cursor");
  // A key, because the rows themselves are replaced when the chart is refreshed.
  let rowKey = null;
  let night = indexWithin(chart.data.today, chart.data.days);

  const currentRow = () => chart.rows.find((row) => row.key === rowKey) ?? chart.rows[0];
  const rowBelow = (row, rows) => chart.rows[indexWithin(chart.rows.indexOf(row) + rows, chart.rows.length)];
  const drawCursor = () => currentRow().node.lastChild.append(place(cursor, night, night + 1));

  function goTo(row, day) {
    rowKey = row.key;
    night = indexWithin(day, chart.data.days);
    drawCursor();
    cursor.scrollIntoView({ block: "nearest", inline: "nearest" });
    const stay = chart.barOn(row, night)?.stay;
    const occupant = stay ? `${stay.name}, until ${chart.dateInWords(stay.to)}` : "free";
    desk.announce(`${chart.nameOf(row)}, ${chart.dateInWords(night)}: ${occupant}`);
  }

  // Goes to the room of its last night, and returns whether the chart has the stay.
  function goToStay(id) {
    const isOfStay = (bar) => bar.stay.id === id;
    const isLastOfStay = (bar) => isOfStay(bar) && bar.to === bar.stay.to;
    const rowWith = (test) => chart.rows.find((row) => row.bars.some(test));
    const row = rowWith(isLastOfStay) ?? rowWith(isOfStay);
    if (row) goTo(row, row.bars.find(isOfStay).from);
    return Boolean(row);
  }

  async function commitAndFollow(draft) {
    if (await desk.commit()) goToStay(draft.stay.id);
  }

  // This and the next return whether the key meant anything.
  function pressWhileDrafting(draft, key) {
    const step = STEPS[key];
    if (step) {
      draft.shift(draft.days + step.days, rowBelow(draft.row, step.rows));
      draft.reveal();
      desk.announce(draft.describe());
    } else if (key === "Enter") {
      commitAndFollow(draft);
    } else if (key === "Escape") {
      desk.cancel();
    } else {
      return false;
    }
    return true;
  }

  function pressAtRest(key, withShift) {
    const row = currentRow();
    const bar = chart.barOn(row, night);
    const begin = (kind) => desk.begin(() => new Draft(chart, kind, row, night, bar), bar);
    const step = STEPS[key];
    const draftKind = DRAFT_KEYS[key.toLowerCase()];
    if (key === "ArrowRight" && withShift && !bar) {
      if (begin("create")) pressWhileDrafting(desk.draft, key);
    } else if (step) {
      goTo(rowBelow(row, step.rows), night + step.days);
    } else if (key === "Enter") {
      if (bar) desk.open(bar.stay);
      else if (begin("create")) desk.commit();
    } else if (draftKind && bar) {
      if (begin(draftKind)) desk.announce(`${desk.draft.describe()}. Use the arrow keys, then Enter.`);
    } else {
      return false;
    }
    return true;
  }

  chart.root.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || desk.isSaving || desk.isPressed) return;
    const { key, shiftKey } = event;
    const isHandled = desk.draft ? pressWhileDrafting(desk.draft, key) : pressAtRest(key, shiftKey);
    if (isHandled) event.preventDefault();
  });
  chart.root.addEventListener("redrawn", drawCursor);
  drawCursor();
  // A reservation's page links here with its stay's id.
  if (goToStay(Number(location.hash.slice(1)))) chart.root.focus();
}
