// Draws the chart, and answers what is where. A bar runs from noon to noon, so positions are in
// days and the night of day N spans N + 0.5 to N + 1.5.
import { addDays, formatter, isWeekend } from "../../days.js";

const weekday = formatter({ weekday: "short" });
const month = formatter({ month: "short" });
const monthAndYear = formatter({ month: "short", year: "numeric" });
const inWords = formatter({ weekday: "short", day: "numeric", month: "short" });

export function element(className, text = "", tag = "div") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

export function place(node, from, to) {
  const isDayUse = from === to;
  // Day use is drawn around noon.
  node.style.setProperty("--from", isDayUse ? from + 0.25 : from + 0.5);
  node.style.setProperty("--to", isDayUse ? from + 0.75 : to + 0.5);
  node.classList.toggle("day-use", isDayUse);
  return node;
}

export class Chart {
  // Rows that can hold a stay, from top to bottom: rooms, and each type's lanes without a room.
  rows = [];
  // Each row's node, and the content that it was made from.
  #drawn = new Map();

  constructor(root, data) {
    this.root = root;
    this.sheet = root.appendChild(element("tape-sheet"));
    this.show(data);
  }

  // A `day` counts from the chart's first.
  date = (day) => addDays(this.data.first, day);
  dateInWords = (day) => inWords(this.date(day));
  spanInWords = ({ from, to }) => `${this.dateInWords(from)} to ${this.dateInWords(to)}`;
  nameOf = (row) => (row.room ? `Room ${row.room.number}` : `${row.type.name}, no room`);

  show(data) {
    this.data = data;
    this.sheet.style.setProperty("--days", data.days);
    const bars = Map.groupBy(data.stays.flatMap(barsOf), (bar) => bar.room ?? `type ${bar.stay.type}`);
    const outages = Map.groupBy(data.outages, (outage) => outage.room);
    const previous = this.#drawn;
    this.#drawn = new Map();
    // Only rows whose content changed are made again, which keeps 500 rooms smooth.
    const draw = (key, content, make) => {
      const signature = JSON.stringify(content);
      const known = previous.get(key);
      const node = known?.signature === signature ? known.node : make();
      this.#drawn.set(key, { signature, node });
      return node;
    };
    this.rows = [];
    const nodes = [draw("head", data.today, () => this.#head())];
    for (const type of data.types) {
      nodes.push(draw(`free ${type.id}`, [type.name, type.free], () => freeRoomsRow(type)));
      for (const row of rowsOf(type, bars, outages)) {
        const node = draw(row.key, row, () => this.#row(row));
        nodes.push(node);
        this.rows.push({ ...row, type, node });
      }
    }
    this.#arrange(nodes);
  }

  rowAt(node) {
    const row = node?.closest(".tape-row");
    return this.rows.find((candidate) => candidate.node === row);
  }

  // In days from the chart's left edge.
  positionOf(clientX) {
    const { left, width } = this.sheet.querySelector(".tape-track").getBoundingClientRect();
    return ((clientX - left) / width) * this.data.days;
  }

  barOn(row, night) {
    const overnight = row.bars.find((bar) => bar.from <= night && night < bar.to);
    return overnight ?? row.bars.find((bar) => bar.from === night && bar.to === night);
  }

  // A node that is in its place already is not touched.
  #arrange(nodes) {
    const kept = new Set(nodes);
    for (const node of [...this.sheet.children]) {
      if (!kept.has(node)) node.remove();
    }
    nodes.forEach((node, index) => {
      const present = this.sheet.children[index];
      if (present !== node) this.sheet.insertBefore(node, present);
    });
  }

  #head() {
    const cells = Array.from({ length: this.data.days }, (_, day) => this.#dayCell(day));
    // One gradient shades the days' columns in every row, which therefore needs no cells.
    const stripes = cells.map((cell, day) => `${shadeOf(cell)} 0 ${((day + 1) / cells.length) * 100}%`);
    this.sheet.style.setProperty("--shading", `linear-gradient(90deg, ${stripes})`);
    return labelledRow("tape-head", element("tape-label", monthAndYear(this.data.first)), cells);
  }

  #dayCell(day) {
    const date = this.date(day);
    const dayOfMonth = Number(date.slice(8));
    const cell = element("");
    cell.classList.toggle("weekend", isWeekend(date));
    cell.classList.toggle("today", day === this.data.today);
    const caption = dayOfMonth === 1 ? element("", month(date), "b") : element("", weekday(date), "small");
    cell.append(caption, element("", dayOfMonth, "b"));
    return cell;
  }

  #row({ room, lane, bars, outages }) {
    const nodes = [...outages.map(outageBar), ...bars.map((bar) => this.#stayBar(bar))];
    if (room) return labelledRow("tape-row", roomLabel(room), nodes);
    return labelledRow("tape-row lane", element("tape-label", lane === 0 ? "No room yet" : ""), nodes);
  }

  #stayBar({ stay, from, to }) {
    const node = place(element(`tape-bar ${stay.status}`), from, to);
    node.classList.toggle("locked", Boolean(stay.locked));
    node.append(element("", stay.name, "span"));
    Object.assign(node.dataset, { stay: stay.id, from });
    node.title = `${stay.name}, ${this.spanInWords(stay)}${stay.locked ? ", locked" : ""}`;
    const canBeExtended = to === stay.to && from < to && stay.status !== "stayed";
    if (canBeExtended) node.append(element("handle"));
    return node;
  }
}

// A stay that moves has a bar in each of its rooms.
function barsOf(stay) {
  return stay.runs.map(([room, from, to]) => ({ stay, room, from, to }));
}

function rowsOf(type, bars, outages) {
  const rooms = type.rooms.map((room) => ({
    key: room.id,
    room,
    bars: bars.get(room.id) ?? [],
    outages: outages.get(room.id) ?? [],
  }));
  const lanes = packedIntoLanes(bars.get(`type ${type.id}`) ?? []).map((barsInLane, lane) => ({
    key: `lane ${type.id} ${lane}`,
    room: null,
    lane,
    bars: barsInLane,
    outages: [],
  }));
  return [...rooms, ...lanes];
}

// Stays without a room, in as few lanes as they fit. There is always one to drop on.
function packedIntoLanes(bars) {
  const lanes = [[]];
  for (const bar of bars.toSorted((one, other) => one.from - other.from || one.to - other.to)) {
    const lane = lanes.find((candidate) => fitsAfter(candidate.at(-1), bar));
    if (lane) lane.push(bar);
    else lanes.push([bar]);
  }
  return lanes;
}

// The second comparison keeps two day uses of one day apart.
function fitsAfter(last, bar) {
  return !last || (last.to <= bar.from && last.from < bar.to);
}

function labelledRow(className, label, nodes) {
  const track = element("tape-track");
  track.append(...nodes);
  const row = element(className);
  row.append(label, track);
  return row;
}

function shadeOf(dayCell) {
  if (dayCell.matches(".today")) return "var(--tape-today)";
  return dayCell.matches(".weekend") ? "var(--tape-weekend)" : "transparent";
}

function freeRoomsRow(type) {
  const label = element("tape-label", type.name);
  label.title = `${type.name}: free rooms each night`;
  return labelledRow("tape-free", label, type.free.map(freeRoomsCell));
}

function freeRoomsCell(free) {
  if (free === null) return element("closed", "–");
  return element(free < 1 ? "full" : "", free);
}

function roomLabel(room) {
  const state = element(`state ${room.state}`, room.state === "dirty" ? "dirty" : "", "small");
  state.title = room.state;
  const label = element("tape-label", room.number);
  label.append(state);
  return label;
}

function outageBar({ from, to, reason, title }) {
  const node = place(element("tape-bar outage", reason), from, to);
  node.title = title;
  return node;
}
