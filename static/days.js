// Days are ISO strings. They are worked on in UTC, where none is 23 or 25 hours long.
const DAY = 86_400_000;

export const addDays = (day, count) => new Date(Date.parse(day) + count * DAY).toISOString().slice(0, 10);
export const daysBetween = (first, last) => (Date.parse(last) - Date.parse(first)) / DAY;
export const isWeekend = (day) => new Date(day).getUTCDay() % 6 === 0;

export function formatter(parts) {
  const format = new Intl.DateTimeFormat("en-GB", { ...parts, timeZone: "UTC" });
  return (day) => format.format(new Date(day));
}
