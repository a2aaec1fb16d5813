// A rate that is chosen for one room type is suggested for its namesakes under the others.

const rates = [...document.querySelectorAll("[data-listed-as]")];
// Nobody has decided on these yet.
const open = new Set(rates.filter((rate) => !rate.value || rate.closest(".suggested")));

document.addEventListener("change", ({ target }) => {
  target.parentElement.classList.remove("suggested");
  open.delete(target);
  if (!target.value) return;
  for (const rate of open) {
    if (rate.dataset.listedAs !== target.dataset.listedAs) continue;
    rate.value = target.value;
    rate.parentElement.classList.add("suggested");
  }
});
