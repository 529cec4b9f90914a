// Options, of whatever kind: grouping neighbours, and labelling them.

/** Each box as an option whose cell is the largest box that holds neither of its neighbours. */
function withCells(/** @type {Box[]} */ boxes) {
  return boxes.map(
    (box, at) =>
      new Option(
        box,
        box.widen((outer) => !outer.has(boxes[at - 1]) && !outer.has(boxes[at + 1])),
      ),
  );
}

/** Split a list wherever `joins` fails between two neighbours. */
function runsOf(items, joins) {
  const runs = [];
  for (const item of items) {
    if (runs.length && joins(runs.at(-1).at(-1), item)) runs.at(-1).push(item);
    else runs.push([item]);
  }
  return runs;
}

function optionLabel(/** @type {Token[]} */ tokens) {
  const isNote = (token, at) => at > 0 && WORDS.picked.test(token.text.trim());
  const text = join(tokens.filter((token, at) => !isNote(token, at)));
  return text.replace(WORDS.glyphs, "").replace(/^\[picture: (.*)\]$/, "$1");
}

/** Label the options, and claim their words and boxes for the area. */
function settleOptions(/** @type {Scan} */ scan, /** @type {Area} */ area) {
  for (const option of area.options) {
    option.label = optionLabel(option.tokens);
    take(scan, option.cell, area);
    for (const token of option.tokens) {
      token.taken = true;
      if (!token.box.has(option.box)) take(scan, labelRound(token.box), area);
    }
  }
  const first = area.options[0].tokens[0];
  const last = area.options.at(-1).tokens.at(-1);
  const nearby = (token, from, step) => {
    for (let at = from, left = 60; token && left-- && scan.tokens[at]; at += step)
      if (scan.tokens[at] === token) return at;
    return -1;
  };
  const earlier = nearby(first, area.start - 1, -1);
  if (earlier >= 0) area.start = earlier;
  area.end = Math.max(area.end, nearby(last, area.end, 1) + 1);
}

/** Name options that have no words of their own by the headings of their columns. */
function labelByColumns(
  /** @type {Scan} */ scan,
  /** @type {Area} */ area,
  /** @type {Area | undefined} */ above,
) {
  const centres = area.options
    .map(({ cell }) => cell.up(isShown, 2)?.rect)
    .map((rect) => rect && rect.left + rect.width / 2);
  const between = seenTokens(scan, Math.max(above?.end ?? 0, area.start - 120), area.start);
  const column = (token) => token.box.up((box) => !box.inline);
  const spanned = (token) =>
    centres.filter((x) => column(token).rect.left <= x && x <= column(token).rect.right);
  const headersIn = (pool) =>
    centres.map((x) => {
      const over = pool.filter((token) => spanned(token).length === 1 && spanned(token)[0] === x);
      return over.filter((token) => column(token).parent === column(over.at(-1)).parent);
    });
  const headers = [between, above?.headers ?? []]
    .map(headersIn)
    .find((found) => found.every((tokens) => tokens.length));
  if (!headers) return;
  area.headers = headers.flat();
  area.options.forEach((option, at) => (option.label = join(headers[at])));
  for (const token of area.headers) token.taken = true;
}

/** Give every option a label that no other option of its area has. */
function finishLabels(/** @type {Scan} */ scan, /** @type {Area[]} */ areas) {
  areas.forEach((area, at) => {
    const { options } = area;
    if (area.form === "ticks" && options.length > 1 && options.every((option) => !option.label))
      labelByColumns(scan, area, areas[at - 1]);
    const used = new Set();
    options.forEach((option, place) => {
      const fallback = () =>
        nameOf(scan, option.box) ||
        nameOf(scan, option.cell) ||
        (options.length === 1 ? "yes" : String(place + 1));
      option.label ||= fallback();
      if (option.label === "[picture]") option.label = `picture ${place + 1}`;
      if (used.has(option.label)) option.label += ` (${place + 1})`;
      used.add(option.label);
    });
  });
}
