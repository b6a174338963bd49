// The site's files of data, and the way from typed words to the sentences that have them.

const site = JSON.parse(one("#site").textContent);
const loading = new Map();
const waiting = new Map();
window.received = (name, value) => waiting.get(name)(value);

/** A file of data. One that failed to load is tried again the next time. */
function load(name) {
  if (loading.has(name)) return loading.get(name);
  const loaded = new Promise((resolve, reject) => {
    waiting.set(name, resolve);
    const script = html("script", { src: `search/${name}.js` });
    script.addEventListener("error", () => (loading.delete(name), reject(new Error(`search/${name}.js`))));
    document.head.append(script);
  });
  loading.set(name, loaded);
  return loaded;
}

const UNSPACED = "[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}ー\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}\\p{sc=Tibetan}]";
const LETTER = new RegExp(`[${UNSPACED}&&\\p{L}]\\p{M}*`, "gv");
const RUN = new RegExp(`((?:${LETTER.source})+)|[[\\p{L}\\p{N}]--${UNSPACED}][[\\p{L}\\p{N}\\p{M}]--${UNSPACED}]*`, "gv");
const HASHED = 3;
const SHORTEST_STEM = 3;
const LONGEST_KEY = 60;
const [stops, endings] = [new Set(site.stops), new Set(site.endings)];

const keyOf = (word) =>
  [...word.normalize("NFKD").toLowerCase().replace(/[\u0300-\u036f]/g, "")].slice(0, LONGEST_KEY).join("");

/** Each word of a text, or each pair of characters in an unspaced script: its `key`, `start` and `end`. */
function wordsOf(text, withLetters = false) {
  const word = (start, end) => ({ key: keyOf(text.slice(start, end)), start, end });
  return [...text.matchAll(RUN)].flatMap(({ 0: run, 1: unspaced, index }) => {
    const letters = unspaced ? [...run.matchAll(LETTER)].map((at) => word(index + at.index, index + at.index + at[0].length)) : [];
    if (letters.length < 2) return word(index, index + run.length);
    const pairs = letters.slice(1).map((letter, n) => word(letters[n].start, letter.end));
    return withLetters ? [...pairs, ...letters].sort((a, b) => a.start - b.start) : pairs;
  });
}

function shardOf(word) {
  const hash = [...word].slice(0, HASHED).reduce((sum, sign, place) => sum + sign.codePointAt(0) * 31 ** place, 0);
  return load(`words-${hash % site.shards}`);
}

const entry = (shard, key) => (Object.hasOwn(shard, key) ? shard[key] : null);

/** A word, and what it may be without an ending, which may double its stem's last letter or take its place. */
function spellings(word) {
  const found = [word, word.replace(/y$/, "i")];
  for (let cut = word.length - 1; cut >= SHORTEST_STEM; cut--) {
    const stem = word.slice(0, cut);
    if (endings.has(word.slice(cut))) found.push(stem, stem.replace(/(.)\1$/u, "$1"), `${stem}e`);
  }
  return found;
}

/** A typed word's `forms` in the site, and the `sentences` that have any of them, in order. */
async function termOf(word) {
  let stems = null;
  for (const spelling of spellings(word)) stems ??= entry(await shardOf(spelling), spelling);
  const [forms, sentences] = [new Set([word]), new Set()];
  for (const stem of stems ?? []) {
    const shard = await shardOf(stem);
    let at = 0;
    for (const step of entry(shard, `=${stem}`) ?? []) sentences.add((at += step));
    for (const form in shard) if (shard[form].includes(stem)) forms.add(form);
  }
  return { word, forms, sentences: Uint32Array.from(sentences).sort() };
}
