// The server works out the figures for the rooms that are ticked. This only asks it again.
const form = document.getElementById("cancel");
let loading;

form.addEventListener("change", async () => {
  loading?.abort();
  loading = new AbortController();
  try {
    const query = new URLSearchParams(new FormData(form));
    const response = await fetch(`${form.action}?${query}`, { signal: loading.signal });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    document.getElementById("payment").replaceChildren(...page.querySelector("#cancel #payment").children);
  } catch {
    // The old figures stay. Confirming makes the server show the right ones first.
  }
});
