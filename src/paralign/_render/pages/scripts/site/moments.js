// Ranking the sentences that have a query's words, by the rarity of those in and round each.

const WINDOWS = [[0, 1.5], [4, 1], [16, 0.7], [64, 0.5]]; // Sentences on either side, and their words' weight.
const APART = 8; // Sentences. Nearer hits are one moment.

const documents = site.documents;
documents.reduce((first, each) => (each.first = first) + each.sentences, 0);
const total = documents.reduce((sum, each) => sum + each.sentences, 0);
const documentOf = (sentence) => documents[lastAtMost(documents, sentence, (each) => each.first)];

/** The best sentence of each moment, the best first: its `document`, and its `index` there. */
function* momentsOf(terms) {
  const seen = new Uint8Array(total);
  for (const { sentences } of terms) for (const sentence of sentences) seen[sentence] = 1;
  const found = [];
  seen.forEach((has, sentence) => has && found.push({ sentence, document: documentOf(sentence), score: 0 }));
  for (const { sentences } of terms) {
    const rarity = Math.log((total + 1) / (sentences.length + 0.5));
    let next = 0;
    for (const each of found) {
      while (sentences[next] < each.sentence) next++;
      const { first, sentences: length } = each.document;
      const distanceTo = (other) => (other >= first && other < first + length ? Math.abs(other - each.sentence) : Infinity);
      const distance = Math.min(distanceTo(sentences[next - 1]), distanceTo(sentences[next]));
      for (const [reach, weight] of WINDOWS) if (distance <= reach) each.score += weight * rarity;
    }
  }
  const taken = [];
  for (const each of found.sort((a, b) => b.score - a.score)) {
    if (taken.some((other) => other.document === each.document && Math.abs(other.sentence - each.sentence) < APART)) continue;
    taken.push(each);
    yield { document: each.document, index: each.sentence - each.document.first };
  }
}
