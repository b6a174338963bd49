// The page of pairs.

const matched = items.filter((row) => "score" in row);
const VIEWS = {
  given: () => matched,
  whole: () => items.toSorted((a, b) => a.place[0] - b.place[0] || a.place[1] - b.place[1]),
  surest: () => matched.toSorted((a, b) => b.score - a.score),
  doubtful: () => matched.toSorted((a, b) => a.score - b.score),
};

function drawSide(side, hue) {
  if (!side) return html("p", { class: "absent" }, "No counterpart");
  const [numbers, pieces] = side;
  const text = searched("p", pieces.map((piece, at) => (at % 2 ? html("mark", {}, piece) : piece)));
  return html("div", { class: "side", style: `--hue:${hue}` }, html("small", {}, numbers), text);
}

function drawRow(item) {
  const { sides, score, number } = item;
  const isAlone = score === undefined;
  const row = html(
    "li",
    { class: isAlone ? "pair alone" : "pair" },
    drawSide(sides[0], 50),
    isAlone ? html("span", {}) : confidence(score, "Probability"),
    drawSide(sides[1], 240),
    linkButton({ pair: number }, `pair ${number}`),
  );
  row.addEventListener("click", () => getSelection().isCollapsed && list.choose(item));
  return row;
}

class PairList extends SearchableList {
  /** Sentences that are alone are found too, but are no pairs. */
  refresh() {
    super.refresh();
    if (foundLabel.textContent && chooser.value === "whole") foundLabel.textContent = counted(this.found.length, "row");
  }

  arrive(fields, view) {
    const isAlone = items[Number(fields.pair) - 1]?.sides.includes(null);
    super.arrive(isAlone ? { ...fields, order: "whole" } : fields, view);
  }
}

const list = new PairList({
  noun: "pair",
  arranged: () => VIEWS[chooser.value](),
  textOf: ({ sides }) => sides.map((side) => side?.[1].join("")).join("\n"),
  draw: drawRow,
  show: (item) => markCurrent(list.rowOf(item)),
});
list.start();
