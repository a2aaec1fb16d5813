// Says so when the server cannot be reached, for every form, preview and script of a staff page.

const NOT_SENT = "The server cannot be reached. Nothing was saved. Try again in a moment.";
const NOT_CURRENT = "The server cannot be reached. Nothing was saved, and this page may be out of date.";
const NOT_ANSWERED =
  "The server did not answer. Assume that nothing was saved, and reload the page to check.";
const REFUSED = "The server could not do that. Nothing was saved. Reload the page and try again.";
const BUSY = 503;

const banner = document.getElementById("connection");
let isAboutSaving = false;

function show(text, { saving }) {
  // A poll that fails must not hide that a change was lost.
  if (isAboutSaving && !saving) return;
  isAboutSaving = saving;
  banner.textContent = text;
  banner.hidden = false;
}

// A poll that works does not bring a lost change back, so only the user's next step clears that news.
function clear({ byUser }) {
  if (isAboutSaving && !byUser) return;
  isAboutSaving = false;
  banner.hidden = true;
}

// Asked before anything is sent, so that "nothing was saved" is certain. It is synchronous because
// a form must know before the browser leaves for its own error page, and drops what was typed.
function mayBeSent() {
  const probe = new XMLHttpRequest();
  probe.open("HEAD", import.meta.url, false);
  probe.setRequestHeader("Cache-Control", "no-cache");
  let isReachable;
  try {
    probe.send();
    isReachable = probe.status < 500;
  } catch {
    isReachable = false;
  }
  if (isReachable) clear({ byUser: true });
  else show(NOT_SENT, { saving: true });
  return isReachable;
}

function showFailure(status, { saving }) {
  const wasRefused = (status >= 400 && status < 500) || status === BUSY;
  if (wasRefused) show(REFUSED, { saving });
  else show(saving ? NOT_ANSWERED : NOT_CURRENT, { saving });
}

// In place of `fetch`. Resolves to null if the request failed, and the page then says so.
export async function request(address, options = {}) {
  const saving = options.method === "POST";
  if (saving && !mayBeSent()) return null;
  const response = await fetch(address, options).catch(() => null);
  if (!response?.ok) {
    showFailure(response?.status ?? 0, { saving });
    return null;
  }
  clear({ byUser: saving });
  return response;
}

// This listens on the way down, so that neither htmx nor a busy label hears of a form that stays.
document.addEventListener(
  "submit",
  (event) => {
    if (event.target.getAttribute("method") !== "post" || mayBeSent()) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  document.addEventListener(failure, ({ detail }) => {
    const { verb, triggeringEvent } = detail.requestConfig;
    showFailure(detail.xhr.status, { saving: verb === "post" && triggeringEvent?.type === "submit" });
  });
}

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.successful) clear({ byUser: Boolean(detail.requestConfig.triggeringEvent) });
});
