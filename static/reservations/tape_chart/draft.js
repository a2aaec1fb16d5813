// A booking, move or extension that is being shaped, by pointer or by keyboard alike.
import { element, place } from "./chart.js";

export class Draft {
  #ghost = element("tape-bar ghost");

  // `kind` is "create", "move" or "extend". Only "create" has no bar.
  constructor(chart, kind, row, night, bar) {
    Object.assign(this, { chart, kind, row, stay: bar?.stay, origin: row });
    this.start = bar ? { from: bar.stay.from, to: bar.stay.to } : { from: night, to: night + 1 };
    this.shift(0, row);
  }

  // `days` counts from where the draft began.
  shift(days, row = this.row) {
    const { from, to } = this.start;
    if (this.kind === "move") {
      // Guests who have arrived can change their room, but not when they came.
      const moved = this.stay.status === "in_house" ? 0 : days;
      Object.assign(this, { days: moved, row, from: from + moved, to: to + moved });
    } else if (this.kind === "extend") {
      const end = Math.max(to + days, from + 1);
      Object.assign(this, { days: end - to, from, to: end });
    } else {
      // A new booking grows to either side of its first night.
      Object.assign(this, { days, from: from + Math.min(days, 0), to: to + Math.max(days, 0) });
    }
    const nights = this.to - this.from;
    this.#ghost.textContent = `${nights} ${nights === 1 ? "night" : "nights"}`;
    this.row.node.lastChild.append(place(this.#ghost, this.from, this.to));
  }

  get isSameRoom() {
    return this.row.room?.id === this.origin.room?.id && this.row.type.id === this.origin.type.id;
  }

  get changesNothing() {
    return this.kind !== "create" && this.days === 0 && this.isSameRoom;
  }

  describe() {
    const name = this.stay?.name ?? "New reservation";
    return `${name}: ${this.chart.nameOf(this.row)}, ${this.chart.spanInWords(this)}`;
  }

  reveal() {
    this.#ghost.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  discard() {
    this.#ghost.remove();
  }
}
