// The outlook's nights, as the chart and the calendar read them.
export const data = JSON.parse(document.getElementById("forecast-data").textContent);

const firstUrl = document.getElementById("forecast-chart").dataset.nightUrl;
export const nightUrl = (date) => firstUrl.replace(data.dates[0], date);

// 0 on a Monday.
export const weekday = (date) => (new Date(date).getUTCDay() + 6) % 7;
