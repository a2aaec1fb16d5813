// Draws the chart, and answers what is where. A bar runs from noon to noon, so positions are in
// days and the night of day N spans N + 0.5 to N + 1.5.
import { addDays, formatter, isWeekend } from "../../days.js";

const weekday = formatter({ weekday: "short" });
const month = formatter({ month: "short" });
const monthAndYear = formatter({ month: "short", year: "numeric" });
const inWords = formatter({ weekday: "short", day: "numeric", month: "short" });

function element(className, text = "", tag = "div") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

export function place(node, from, to) {
  // Day use is drawn around noon.
  const [left, right] = from === to ? [from + 0.25, from + 0.75] : [from + 0.5, to + 0.5];
  node.style.setProperty("--from", left);
  node.style.setProperty("--to", right);
  node.classList.toggle("day-use", from === to);
  return node;
}

export class Chart {
  // Rows that can hold a stay, from top to bottom: rooms, and each type's lanes without a room.
  rows = [];
  #drawn = new Map();

  constructor(root, data) {
    this.root = root;
    this.sheet = root.appendChild(element("tape-sheet"));
    this.show(data);
  }

  date = (day) => addDays(this.data.first, day);
  words = (day) => inWords(this.date(day));

  show(data) {
    this.data = data;
    this.sheet.style.setProperty("--days", data.days);
    const bars = Map.groupBy(
      data.stays.flatMap((stay) => stay.runs.map(([room, from, to]) => ({ stay, room, from, to }))),
      (bar) => bar.room ?? `type ${bar.stay.type}`,
    );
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
      nodes.push(draw(`free ${type.id}`, [type.name, type.free], () => this.#freeRow(type)));
      const rooms = type.rooms.map((room) => ({ key: room.id, room, bars: bars.get(room.id) ?? [], outages: outages.get(room.id) ?? [] }));
      const lanes = packed(bars.get(`type ${type.id}`) ?? []).map((bars, lane) => ({ key: `lane ${type.id} ${lane}`, room: null, lane, bars, outages: [] }));
      for (const row of [...rooms, ...lanes]) {
        const node = draw(row.key, row, () => this.#row(row));
        nodes.push(node);
        this.rows.push({ ...row, type, node });
      }
    }
    const kept = new Set(nodes);
    for (const { node } of previous.values()) if (!kept.has(node)) node.remove();
    nodes.forEach((node, index) => this.sheet.children[index] === node || this.sheet.insertBefore(node, this.sheet.children[index]));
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
    return row.bars.find((bar) => bar.from <= night && night < bar.to) ?? row.bars.find((bar) => bar.from === night && bar.to === night);
  }

  nameOf = (row) => (row.room ? `Room ${row.room.number}` : `${row.type.name}, no room`);

  #line(className, label, ...children) {
    const row = element(className);
    row.append(label, element("tape-track"));
    row.lastChild.append(...children);
    return row;
  }

  #head() {
    const cells = Array.from({ length: this.data.days }, (_, day) => {
      const date = this.date(day);
      const number = Number(date.slice(8));
      const cell = element(`${isWeekend(date) ? "weekend" : ""} ${day === this.data.today ? "today" : ""}`);
      cell.append(number === 1 ? element("", month(date), "b") : element("", weekday(date), "small"), element("", number, "b"));
      return cell;
    });
    const weekends = cells.map((cell, day) => `${cell.matches(".today") ? "var(--tape-today)" : cell.matches(".weekend") ? "var(--tape-weekend)" : "transparent"} 0 ${((day + 1) / cells.length) * 100}%`);
    this.sheet.style.setProperty("--shading", `linear-gradient(90deg, ${weekends})`);
    return this.#line("tape-head", element("tape-label", monthAndYear(this.data.first)), ...cells);
  }

  #freeRow(type) {
    const cells = type.free.map((free) => element(free === null ? "closed" : free < 1 ? "full" : "", free ?? "–"));
    const label = element("tape-label", type.name);
    label.title = `${type.name}: free rooms each night`;
    return this.#line("tape-free", label, ...cells);
  }

  #row({ room, lane, bars, outages }) {
    const label = element("tape-label", room?.number ?? (lane ? "" : "No room yet"));
    if (room) label.append(Object.assign(element(`state ${room.state}`, room.state === "dirty" ? "dirty" : "", "small"), { title: room.state }));
    const blocked = outages.map(({ from, to, reason, title }) => Object.assign(place(element("tape-bar outage", reason), from, to), { title }));
    return this.#line(room ? "tape-row" : "tape-row lane", label, ...blocked, ...bars.map((bar) => this.#bar(bar)));
  }

  #bar({ stay, from, to }) {
    const node = place(element(`tape-bar ${stay.status}${stay.locked ? " locked" : ""}`), from, to);
    node.append(element("", stay.name, "span"));
    Object.assign(node.dataset, { stay: stay.id, from });
    node.title = `${stay.name}, ${this.words(stay.from)} to ${this.words(stay.to)}${stay.locked ? ", locked" : ""}`;
    if (to === stay.to && from < to && stay.status !== "stayed") node.append(element("handle"));
    return node;
  }
}

// Stays without a room, in as few lanes as they fit. There is always one to drop on.
function packed(bars) {
  const lanes = [[]];
  for (const bar of bars.toSorted((a, b) => a.from - b.from || a.to - b.to)) {
    const lane = lanes.find((lane) => !lane.length || (lane.at(-1).to <= bar.from && lane.at(-1).from < bar.to));
    lane ? lane.push(bar) : lanes.push([bar]);
  }
  return lanes;
}
