// The server prices every choice. This only asks it again, and counts the hold down.
const form = document.getElementById("order");
let loading;

form.addEventListener("change", async ({ target }) => {
  if (!target.name.startsWith("extras")) return;
  loading?.abort();
  loading = new AbortController();
  const choices = [...new FormData(form)].filter(([name]) => /^(extras|way)/.test(name));
  try {
    const query = new URLSearchParams(choices);
    const response = await fetch(`${form.action}?${query}`, { signal: loading.signal });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const way = form.elements.way.value;
    for (const part of page.querySelectorAll("[data-refresh]")) {
      document.getElementById(part.id).replaceWith(part);
    }
    // The guest may have chosen another way to pay while the answer was on its way.
    for (const radio of form.querySelectorAll("[name=way]")) {
      if (radio.value === way) radio.checked = true;
    }
  } catch {
    // The old total stays. Confirming it makes the server show the new one first.
  }
});

const timer = document.querySelector("[data-seconds]");
if (timer) {
  const end = Date.now() + 1000 * timer.dataset.seconds;
  const show = () => {
    const seconds = Math.max(Math.round((end - Date.now()) / 1000), 0);
    timer.textContent = `(${Math.ceil(seconds / 60)}\u00a0min)`;
  };
  show();
  setInterval(show, 1000);
}
