// The people's fields: which are needed and shown, and what carries over. The rules come from the server.

const rules = JSON.parse(document.getElementById("field-rules").textContent);
export const form = document.getElementById("occupants");

export const people = () => [...form.querySelectorAll(".person")];
export const fieldOf = (person, detail) => person.querySelector(`[data-detail="${detail}"]`);
const fieldsOf = (person) => [...person.querySelectorAll("[data-detail]")];
const isStored = (person) => Boolean(person.querySelector("[name$='-id']").value);
const isRemoved = (person) => person.querySelector("[name$='is_removed']").checked;

function leader() {
  const present = people().filter((person) => !isRemoved(person));
  return present.find((person) => person.querySelector("[name=leader]").checked) ?? present[0];
}

// As the server reads it, or else the only country that begins so.
function countryCode(text) {
  const word = keyword(text);
  if (!word || Object.hasOwn(rules.countrySpellings, word)) return rules.countrySpellings[word] ?? "";
  const begun = Object.entries(rules.countryNames).filter(([, name]) => keyword(name).startsWith(word));
  return begun.length === 1 ? begun[0][0] : "";
}

const keyword = (text) => text.normalize("NFKD").toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
const valueOf = (field) => (field?.list ? countryCode(field.value) || field.value : field?.value) ?? "";

function required(person) {
  const arrival = valueOf(fieldOf(person, "own_arrival"));
  const firstOnThatDay = people().find((other) => valueOf(fieldOf(other, "own_arrival")) === arrival);
  const isHead = person === leader() || "head" in person.dataset || (arrival && person === firstOnThatDay);
  const hasDocument = !person.querySelector("[data-document-deleted]");
  const details = Object.entries(isHead ? rules.head : rules.member).map(
    ([detail, byValue]) => byValue[valueOf(fieldOf(person, detail))] ?? byValue["*"],
  );
  return details.flat().filter((detail) => hasDocument || !detail.startsWith("document"));
}

function showFields(person) {
  const needed = required(person);
  const isOpen = person.querySelector("[data-all-details]").ariaExpanded === "true";
  for (const field of fieldsOf(person)) {
    const detail = field.dataset.detail;
    const isWanted = rules.usual.includes(detail) || needed.includes(detail);
    const isAddress = rules.residence.includes(detail);
    const isFilledIn = isAddress || rules.likeCitizenship.includes(detail);
    const isWorthSeeing = (isAddress && person === leader()) || (field.value && !isFilledIn);
    const isInUse = field === document.activeElement || field.ariaInvalid === "true";
    field.closest(".field").hidden = !(isOpen || isWanted || isWorthSeeing || isInUse);
    field.classList.toggle("is-missing", needed.includes(detail) && !field.value && !isRemoved(person));
    field.toggleAttribute("data-next", isWanted && !field.value && !isRemoved(person));
    if (field.dataset.towns) offerTowns(field, person);
  }
}

// The police's table has only Italian towns.
function offerTowns(field, person) {
  const isItalian = valueOf(fieldOf(person, field.dataset.townsIf)) === "IT";
  field.dataset.townSearch = isItalian ? field.dataset.towns : "";
}

export const refresh = () => people().forEach(showFields);

// Call it when the clerk or a scan has set a field.
export function settle(field) {
  if (field.list) field.value = rules.countryNames[countryCode(field.value)] ?? field.value;
  field.dataset.own = "";
  passOn(field);
}

function passOn(field) {
  const person = field.closest(".person");
  const detail = field.dataset.detail;
  const earlier = field.dataset.earlier;
  field.dataset.earlier = field.value;
  const followers = [];
  if (detail === "citizenship" && countryCode(field.value)) {
    followers.push(...rules.likeCitizenship.map((each) => fieldOf(person, each)));
    if (person === leader() && !fieldOf(person, "country").value) followers.push(fieldOf(person, "country"));
  }
  if (person === leader() && rules.carriedOver.includes(detail)) {
    const isAddress = rules.residence.includes(detail);
    const follows = (other) => other !== person && (!isAddress || livesWith(other, person, detail));
    const others = people().filter(follows);
    followers.push(...others.map((other) => fieldOf(other, detail)));
  }
  for (const follower of followers) {
    if (follower && (!follower.value || (follower.value === earlier && !("own" in follower.dataset)))) {
      follower.value = field.value;
      passOn(follower);
    }
  }
}

// Whether their addresses agree in all but the detail that is changing.
function livesWith(person, other, changing) {
  const differs = (detail) => !["", fieldOf(other, detail).value].includes(fieldOf(person, detail).value);
  return !rules.residence.some((detail) => detail !== changing && differs(detail));
}

export function begin(person, { isNew }) {
  for (const field of fieldsOf(person)) {
    field.dataset.earlier = field.value;
    // What was saved stands, except that a family moves house together.
    if (isStored(person) && !rules.residence.includes(field.dataset.detail)) field.dataset.own = "";
  }
  if (!isNew || person === leader()) return;
  for (const detail of rules.carriedOver) {
    fieldOf(person, detail).value = fieldOf(leader(), detail).value;
    passOn(fieldOf(person, detail));
  }
}

export function nextField(after) {
  const isLater = (field) => !after || after.compareDocumentPosition(field) & Node.DOCUMENT_POSITION_FOLLOWING;
  return [...form.querySelectorAll("[data-next]")].find(isLater);
}
