// The outlook's nights, as the chart and the calendar read them: a list for each figure, in date order.
import { dataOf } from "../charts.js";

export const outlook = dataOf("forecast-data");

const firstUrl = document.getElementById("forecast-chart").dataset.nightUrl;
export const nightUrl = (date) => firstUrl.replace(outlook.dates[0], date);

// 0 on a Monday.
export const weekday = (date) => (new Date(date).getUTCDay() + 6) % 7;
export const firstOfMonth = (date) => `${date.slice(0, 8)}01`;
