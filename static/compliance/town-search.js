// Suggests Italian towns under any input with data-town-search="URL", also one that is added later.
// The URL is asked with ?q= and answers {"towns": ["Andria (BT)", …]}.
// data-town-country="NAME" names a field of the same form: while that holds another country, nothing is suggested.

const list = document.createElement("ul");
list.id = "town-search";
list.role = "listbox";
list.hidden = true;

let input = null;
let request = null;
// The text that the list answers. A quick typist is ahead of it.
let shownFor = "";

function close() {
  request?.abort();
  list.hidden = true;
  input?.setAttribute("aria-expanded", "false");
  input?.removeAttribute("aria-activedescendant");
}

function show(towns) {
  const options = towns.map((town, place) => {
    const option = document.createElement("li");
    option.id = `town-search-${place}`;
    option.role = "option";
    option.textContent = town;
    return option;
  });
  list.replaceChildren(...options);
  shownFor = input.value;
  // In the body, so that no card clips it.
  document.body.append(list);
  const box = input.getBoundingClientRect();
  list.style.top = `${box.bottom + scrollY + 2}px`;
  list.style.left = `${box.left + scrollX}px`;
  list.style.minWidth = `${box.width}px`;
  list.hidden = !towns.length;
  input.setAttribute("aria-expanded", String(!list.hidden));
  input.removeAttribute("aria-activedescendant");
}

async function suggest() {
  const country = input.form?.elements[input.dataset.townCountry]?.value;
  if ((country && country !== "IT") || input.value.trim().length < 2) return close();
  request?.abort();
  request = new AbortController();
  const address = new URL(input.dataset.townSearch, location.href);
  address.searchParams.set("q", input.value);
  try {
    const answer = await fetch(address, { signal: request.signal });
    show((await answer.json()).towns);
  } catch {
    // A newer request has replaced it, or there is no connection. The town can still be typed.
  }
}

function take(option) {
  input.value = option.textContent;
  close();
  const country = input.form?.elements[input.dataset.townCountry];
  if (country && !country.value) {
    country.value = "IT";
    country.dispatchEvent(new Event("change", { bubbles: true }));
  }
  input.dispatchEvent(new Event("change", { bubbles: true }));
}

function move(from, step) {
  const options = [...list.children];
  const place = from ? options.indexOf(from) + step : Math.min(step, 0);
  const next = options.at(place % options.length);
  from?.removeAttribute("aria-selected");
  next.setAttribute("aria-selected", "true");
  next.scrollIntoView({ block: "nearest" });
  input.setAttribute("aria-activedescendant", next.id);
}

// Enter takes the first town, unless the next one has the same name.
function takeFirst() {
  const [first, second] = [...list.children].map((option) => option.textContent.split(" (")[0]);
  if (first === second) move(null, 1);
  else take(list.firstChild);
}

document.addEventListener("input", ({ target }) => {
  if (!target.dataset.townSearch) return;
  input = target;
  input.role = "combobox";
  input.setAttribute("aria-autocomplete", "list");
  input.setAttribute("aria-controls", list.id);
  suggest();
});

document.addEventListener("keydown", (event) => {
  if (event.target !== input || list.hidden) return;
  const chosen = list.querySelector("[aria-selected]");
  if (event.key === "Tab") return chosen && take(chosen);
  if (event.key === "Enter" && !chosen && shownFor !== input.value) return close();
  if (event.key === "ArrowDown") move(chosen, 1);
  else if (event.key === "ArrowUp") move(chosen, -1);
  else if (event.key === "Enter" && chosen) take(chosen);
  else if (event.key === "Enter") takeFirst();
  else if (event.key === "Escape") close();
  else return;
  event.preventDefault();
});

document.addEventListener("focusout", ({ target }) => target === input && close());
// A press on the list must not take the focus away, which would close it.
list.addEventListener("mousedown", (event) => event.preventDefault());
list.addEventListener("click", ({ target }) => target.role === "option" && take(target));
