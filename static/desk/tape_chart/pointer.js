// Dragging. On a touch screen empty cells scroll the chart, and a tap on one books that night.
import { Draft } from "./draft.js";

const SLACK = 5;
const EDGE = 40;

export function listenToPointer(chart, desk) {
  const { root } = chart;
  let press = null;

  function follow() {
    if (!press?.draft) return;
    const box = root.getBoundingClientRect();
    const pull = (at, low, high) => (at < low + EDGE ? -12 : at > high - EDGE ? 12 : 0);
    root.scrollBy(pull(press.x, box.left + 110, box.right), press.draft.kind === "move" ? pull(press.y, box.top + 40, box.bottom) : 0);
    const position = chart.positionOf(press.x);
    const days = press.bar ? Math.round(position - press.position) : Math.floor(position) - press.night;
    const row = chart.rowAt(document.elementFromPoint(press.x, press.y)) ?? press.draft.row;
    if (days !== press.days || row !== press.draft.row) press.draft.shift((press.days = days), row);
  }

  function keepFollowing() {
    follow();
    if (press?.draft) requestAnimationFrame(keepFollowing);
  }

  function release() {
    const ended = press;
    press = null;
    desk.isPressed = false;
    return ended;
  }

  root.addEventListener("pointerdown", (event) => {
    const row = chart.rowAt(event.target);
    if (event.button !== 0 || !row || desk.isSaving || event.target.closest(".tape-label, .outage")) return;
    desk.cancel();
    const { stay, from } = event.target.closest(".tape-bar")?.dataset ?? {};
    const bar = row.bars.find((bar) => bar.stay.id === Number(stay) && bar.from === Number(from));
    const position = chart.positionOf(event.clientX);
    const kind = !bar ? "create" : event.target.matches(".handle") ? "extend" : "move";
    press = { row, bar, kind, position, night: Math.floor(position), startX: event.clientX, startY: event.clientY };
    desk.isPressed = true;
  });

  document.addEventListener("pointermove", (event) => {
    if (!press) return;
    Object.assign(press, { x: event.clientX, y: event.clientY });
    if (!press.hasMoved && Math.hypot(press.x - press.startX, press.y - press.startY) > SLACK) {
      press.hasMoved = true;
      press.draft = desk.begin(() => new Draft(chart, press.kind, press.row, press.night, press.bar), press.bar);
      keepFollowing();
    }
  });

  document.addEventListener("pointerup", (event) => {
    if (press?.draft) follow();
    const ended = release();
    if (ended?.draft) {
      if (desk.draft === ended.draft) desk.commit();
    } else if (ended?.bar && !ended.hasMoved) {
      desk.open(ended.bar.stay);
    } else if (ended && !ended.hasMoved && event.pointerType !== "mouse") {
      desk.begin(() => new Draft(chart, "create", ended.row, ended.night)) && desk.commit();
    }
  });

  root.addEventListener("dblclick", (event) => {
    const row = chart.rowAt(event.target);
    if (!row || !event.target.matches(".tape-track")) return;
    desk.begin(() => new Draft(chart, "create", row, Math.floor(chart.positionOf(event.clientX)))) && desk.commit();
  });

  document.addEventListener("pointercancel", () => release() && desk.cancel());
  document.addEventListener("keydown", ({ key }) => key === "Escape" && release() && desk.cancel());
}
