// Dragging. On a touch screen empty cells scroll the chart, and a tap on one books that night.
import { Draft } from "./draft.js";

// All in pixels.
const DRAG_THRESHOLD = 5;
const SCROLL_ZONE = 40;
const SCROLL_STEP = 12;
const LABEL_WIDTH = 110;
const HEAD_HEIGHT = 40;

function scrollStep(pointer, start, end) {
  if (pointer < start + SCROLL_ZONE) return -SCROLL_STEP;
  return pointer > end - SCROLL_ZONE ? SCROLL_STEP : 0;
}

function kindOfDraft(bar, target) {
  if (!bar) return "create";
  return target.matches(".handle") ? "extend" : "move";
}

export function listenToPointer(chart, desk) {
  const { root } = chart;
  // From the button going down until it comes up. Once the pointer has moved, this has a draft.
  let press = null;

  function scrollNearEdges() {
    const box = root.getBoundingClientRect();
    const across = scrollStep(press.x, box.left + LABEL_WIDTH, box.right);
    const down = press.draft.kind === "move" ? scrollStep(press.y, box.top + HEAD_HEIGHT, box.bottom) : 0;
    root.scrollBy(across, down);
  }

  function follow() {
    if (!press?.draft) return;
    scrollNearEdges();
    const position = chart.positionOf(press.x);
    const days = press.bar ? Math.round(position - press.position) : Math.floor(position) - press.night;
    const row = chart.rowAt(document.elementFromPoint(press.x, press.y)) ?? press.draft.row;
    if (days === press.days && row === press.draft.row) return;
    press.days = days;
    press.draft.shift(days, row);
  }

  // On every frame, so that the chart goes on scrolling while the pointer rests at an edge.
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

  function abandon() {
    if (release()) desk.cancel();
  }

  function bookOneNight(row, night) {
    if (desk.begin(() => new Draft(chart, "create", row, night))) desk.commit();
  }

  root.addEventListener("pointerdown", ({ target, button, clientX, clientY }) => {
    const row = chart.rowAt(target);
    if (button !== 0 || !row || desk.isSaving || target.closest(".tape-label, .outage")) return;
    desk.cancel();
    const { stay, from } = target.closest(".tape-bar")?.dataset ?? {};
    const bar = row.bars.find((each) => each.stay.id === Number(stay) && each.from === Number(from));
    const position = chart.positionOf(clientX);
    const kind = kindOfDraft(bar, target);
    press = { row, bar, kind, position, night: Math.floor(position), startX: clientX, startY: clientY };
    desk.isPressed = true;
  });

  document.addEventListener("pointermove", ({ clientX, clientY }) => {
    if (!press) return;
    press.x = clientX;
    press.y = clientY;
    const distance = Math.hypot(press.x - press.startX, press.y - press.startY);
    if (press.hasMoved || distance <= DRAG_THRESHOLD) return;
    press.hasMoved = true;
    const { kind, row, night, bar } = press;
    press.draft = desk.begin(() => new Draft(chart, kind, row, night, bar), bar);
    keepFollowing();
  });

  document.addEventListener("pointerup", ({ pointerType }) => {
    follow();
    const ended = release();
    if (!ended) return;
    if (ended.hasMoved) {
      if (ended.draft && desk.draft === ended.draft) desk.commit();
    } else if (ended.bar) {
      desk.open(ended.bar.stay);
    } else if (pointerType !== "mouse") {
      bookOneNight(ended.row, ended.night);
    }
  });

  root.addEventListener("dblclick", ({ target, clientX }) => {
    const row = chart.rowAt(target);
    if (row && target.matches(".tape-track")) bookOneNight(row, Math.floor(chart.positionOf(clientX)));
  });

  document.addEventListener("pointercancel", abandon);
  document.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") abandon();
  });
}
