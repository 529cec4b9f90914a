// Switches: one checkbox that a person sees as a choice between two words.

/** A switch that shows only the word for its present side is a choice between both words. */
function pillArea(/** @type {Scan} */ scan, /** @type {Option} */ { box, label }) {
  const pair = WORDS.sides.find(
    (sides) => sides[Number(tickState(box.control))].toLowerCase() === label.toLowerCase(),
  );
  if (
    !pair ||
    box.tag === "input" ||
    parseFloat(box.style.borderTopLeftRadius) < box.rect.height / 2 - 2
  )
    return null;
  const area = new Area("pick", "switch", box);
  area.multi = false;
  area.options = pair.map((side) => Object.assign(new Option(box, box), { label: side }));
  take(scan, box, area);
  return area;
}

/** A switch with a word on either side is a choice between the two. */
function switchArea(/** @type {Scan} */ scan, /** @type {Box} */ box) {
  const face = box.parent.up((outer) => outer.chars > 0, 1);
  if (!face || face.chars > 60 || tickType(box) !== "checkbox") return null;
  const words = seenTokens(scan, face.start, face.end).filter((token) => token.text);
  const sides = [words[0], words.findLast((token) => token.text !== words[0].text)];
  if (!sides[1] || new Set(words.map((token) => token.text)).size !== 2) return null;
  const [left, right] = sides.map((token) => nodeRect(token.node));
  const opposed = sides.every(
    (token) => WORDS.yesNo.test(token.text) || WORDS.truth.test(token.text),
  );
  if (
    !overlapY(left, right) ||
    !(opposed || (box.role === "switch" && right.left - left.right > 24))
  )
    return null;
  const area = new Area("pick", "switch", box, [face]);
  area.multi = false;
  area.options = sides.map((token) =>
    Object.assign(new Option(box, token.box), { tokens: [token] }),
  );
  settleOptions(scan, area);
  take(scan, face, area);
  return area;
}
