// Showing the hits of what is typed, and keeping the query in the address.

const AT_ONCE = 10;
const MOST_READ = 60; // Moments read for one helping, of which most may be copies.
const TYPING_MILLISECONDS = 200;
const [QUOTED, BESIDE] = [400, 160]; // Characters.
const COPY_CHARACTERS = 60; // A shorter sentence can be said twice by chance.
const [answer, hitList, remark, moreButton] = ["#answer", "#hits", "#remark", "#more"].map((id) => one(id));
let current = null; // The search on show. An earlier one that is still loading gives way to it.

function clock(seconds) {
  const [hours, minutes, rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  return [...(hours ? [hours] : []), ...[minutes, rest].map((n) => String(n).padStart(2, "0"))].join(":");
}

/** A text with the query's words marked; of a long one, the part round the first of them. */
function marked(text, forms, limit) {
  const words = wordsOf(text, true).filter(({ key }) => forms.has(key));
  const near = words[0]?.end > limit / 2 && text.length > limit ? words[0].start - limit / 5 : 0;
  let at = near && (text.lastIndexOf(" ", near) + 1 || near);
  const [nodes, last] = [[at ? "…" : ""], at + limit];
  for (const { start, end } of words.filter(({ end }) => end <= last)) {
    if (end > at) nodes.push(text.slice(at, Math.max(start, at)), html("mark", {}, text.slice(Math.max(start, at), end)));
    at = Math.max(at, end);
  }
  return [...nodes, text.slice(at, last), last < text.length ? "…" : ""];
}

function hitItem({ document: source, index }, lines, forms) {
  const [, , seconds, chapter, page, note] = lines[index];
  const said = (n) => {
    const [text, speaker] = lines[n] ?? [];
    const attributes = { class: n === index ? "said" : "said beside", dir: "auto" };
    return text && html("p", attributes, speaker && [html("b", {}, speaker), " "], marked(text, forms, n === index ? QUOTED : BESIDE));
  };
  const moment = seconds ? clock(seconds[0]) : page ? `page ${page}` : `sentence ${index + 1}`;
  const place = html("p", { class: "place" }, html("b", {}, html("bdi", {}, source.id)), ` · ${dotted(!source.id.includes(source.date) && source.date, moment, chapter)}`);
  const noted = note && html("p", { class: "note", dir: "auto" }, "In the notes: ", marked(note, forms, BESIDE));
  const href = `${source.page}#part=${source.part + 1}&sentence=${index + 1}`;
  return html("li", {}, html("a", { href }, place, [index - 1, index, index + 1].map(said), noted));
}

/** Add the next hits. A sentence that was shown already is only counted there. */
async function showMore(search) {
  const wanted = search.shown.size + AT_ONCE;
  for (let read = 0; read < MOST_READ && search.shown.size < wanted && search.ahead.length; read++) {
    const lines = await load(`text-${search.ahead[0].document.code}`);
    if (search !== current) return;
    const moment = search.ahead.shift();
    lookAhead(search);
    const [text] = lines[moment.index];
    const first = text.length >= COPY_CHARACTERS && search.shown.get(text);
    if (first) {
      first.repeats.push(moment.document.id);
      first.label.textContent = `Said again in ${first.repeats[0]}${first.repeats[1] ? ` and ${first.repeats.length - 1} more` : ""}`;
      one("a", first.item).append(first.label);
    } else {
      const item = hitList.appendChild(hitItem(moment, lines, search.forms));
      search.shown.set(text.length >= COPY_CHARACTERS ? text : moment, { item, repeats: [], label: html("p", { class: "repeats" }) });
    }
  }
  moreButton.hidden = !search.ahead.length;
  foundLabel.value = counted(search.shown.size, "moment") + (search.ahead.length ? " so far" : "");
}

/** Start loading the texts of the next moments together. A failure shows when its turn comes. */
function lookAhead({ ahead, moments }) {
  while (ahead.length < AT_ONCE) {
    const { done, value } = moments.next();
    if (done) return;
    ahead.push(value);
    load(`text-${value.document.code}`).catch(() => {});
  }
}

async function find() {
  const search = (current = { ahead: [], shown: new Map() });
  const typed = wordsOf(queryBox.value);
  const asked = typed.filter(({ key }) => !stops.has(key));
  const terms = await Promise.all([...new Set(asked.map(({ key }) => key))].map(termOf));
  if (search !== current) return;
  answer.hidden = !queryBox.value.trim();
  one("#documents").hidden = !answer.hidden;
  hitList.replaceChildren();
  const absent = asked.filter(({ key }) => !terms.find(({ word }) => word === key).sentences.length);
  const names = [...new Set(absent.map(({ start, end }) => `“${queryBox.value.slice(start, end)}”`))];
  remark.textContent = names.length ? `No document has ${names.join(" or ")}.` : "";
  if (!asked.length) remark.textContent = `The query has ${typed.length ? "only very common" : "no"} words. Add one that names the subject.`;
  Object.assign(search, { moments: momentsOf(terms), forms: new Set(terms.flatMap(({ forms }) => [...forms])) });
  lookAhead(search);
  await showMore(search);
  if (answer.hidden) foundLabel.value = "";
}

function explained(work) {
  return work.catch((error) => {
    answer.hidden = false;
    remark.textContent = `The search could not load ${error.message}. Check the connection, and that the whole site was copied.`;
  });
}

let typingTimer = null;
function findTyped() {
  clearTimeout(typingTimer);
  amendAddress({ q: queryBox.value });
  return explained(find());
}

queryBox.addEventListener("input", () => {
  clearTimeout(typingTimer);
  typingTimer = setTimeout(findTyped, TYPING_MILLISECONDS);
});
queryBox.addEventListener("keydown", async (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  await findTyped();
  one("a", hitList)?.focus();
});
moreButton.addEventListener("click", () => {
  moreButton.hidden = true;
  explained(showMore(current));
});
onAddress(({ q }) => {
  queryBox.value = q ?? "";
  explained(find());
});
