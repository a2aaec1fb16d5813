// Small conveniences for forms. Every rule is checked again on the server.

for (const select of document.querySelectorAll("[data-guess-time-zone]")) {
  select.value ||= Intl.DateTimeFormat().resolvedOptions().timeZone;
}

for (const button of document.querySelectorAll("[data-add-row]")) {
  button.addEventListener("click", () => {
    const count = document.getElementById(button.dataset.count);
    const rows = document.getElementById(button.dataset.to);
    const row = document.getElementById(button.dataset.addRow).innerHTML;
    rows.insertAdjacentHTML("beforeend", row.replaceAll("__prefix__", count.value++));
    rows.lastElementChild.querySelector("input:not([type=hidden])").focus();
  });
}

for (const input of document.querySelectorAll("[data-max-bytes]")) {
  input.addEventListener("change", () => {
    const limit = Number(input.dataset.maxBytes);
    input.setCustomValidity(input.files[0]?.size > limit ? `The file is over the limit of ${limit / 1e6} MB.` : "");
    input.reportValidity();
  });
}

for (const button of document.querySelectorAll("[data-busy]")) {
  button.form.addEventListener("submit", () => (button.textContent = button.dataset.busy));
}

for (const button of document.querySelectorAll("[data-label-when-changed]")) {
  button.form.addEventListener("input", ({ target }) => {
    if (target.type !== "checkbox") button.textContent = button.dataset.labelWhenChanged;
  });
}
