// The page's side of entering an answer: the next step towards a wanted state.

/** @type {{id: number, at: number, features: Set<string>[], states: boolean[]} | null} */
let lastPlainPress = null;

function questionOf(/** @type {number} */ id) {
  const area = areaOf(id);
  if (!area) throw new Refusal(elements.get(id)?.deref()?.isConnected ? "no_area" : "stale");
  return area;
}

/** A question as it stands now. */
function readBack(/** @type {number} */ id) {
  const area = questionOf(id);
  if (lastPlainPress?.id === id) learnChosenLook(area, lastPlainPress);
  return describeArea(area);
}

/** Aim at one option of an area whose options are on the page. */
function aimAtOption(/** @type {number} */ id, /** @type {string} */ label) {
  const area = questionOf(id);
  if (area.form === "select") {
    const option = selectOptions(area.anchor.el).find((each) => squeeze(each.label) === label);
    const spot = reach([[option, option]]);
    return aimed(spot, partFacts(spot.hit, area, label));
  }
  const at = area.options.findIndex((option) => option.label === label);
  const states = area.form === "plain" && chosenStates(area);
  lastPlainPress =
    states && !states[at] ? { id, at, features: area.options.map(featuresOf), states } : null;
  const { cell } = area.options[at];
  const spot = reach(
    area.form === "switch" ? [[cell.el, area.box.el]] : optionChoices(area.options[at]),
  );
  return aimed(spot, partFacts(spot.hit, area, label));
}

/** Aim at a control that serves an area: the area's own, or the one numbered `part`. */
function aimAtPart(/** @type {number} */ id, /** @type {number | null} */ part) {
  const area = questionOf(id);
  const spot = reach(choicesFor(part ?? id));
  return aimed(
    spot,
    partFacts(spot.hit, area, part === null ? "" : squeeze(elementOf(part).textContent)),
  );
}

/** The control beside a pick that withdraws its answer. */
function withdrawerOf(/** @type {number} */ id) {
  const { scan, byId } = survey();
  const area = byId.get(id);
  const near = scan.tokens.slice(area.block.start, Math.max(area.block.end, area.end + 6));
  const found =
    area.clear ??
    near.find(
      (token) =>
        (WORDS.clear.test(token.text) || WORDS.erase.test(token.text)) && isSeen(scan, token),
    )?.box.el;
  return found ? idOf(found) : null;
}

/** Where a select's wanted options and present one stand among those that keys can reach. */
function selectPlaces(/** @type {number} */ id, /** @type {string[]} */ labels) {
  const el = elementOf(id);
  const reachable = [...el.options].filter(
    (option) => !option.hidden && !option.matches(":disabled"),
  );
  const real = selectOptions(el);
  const wanted = labels.length
    ? labels.map((label) => real.find((option) => squeeze(option.label) === label))
    : [reachable.find((option) => !real.includes(option))];
  const initial = wanted[0]?.label.trim()[0]?.toLowerCase() ?? "";
  const isUnique =
    /[a-z\d]/.test(initial) &&
    reachable.filter(
      (option) =>
        option === wanted[0] ||
        (option.index !== el.selectedIndex &&
          option.label.trim().toLowerCase().startsWith(initial)),
    ).length === 1;
  return {
    wanted: wanted.map((option) => reachable.indexOf(option)),
    at: reachable.indexOf(el.options[el.selectedIndex]),
    initial: isUnique ? initial : null,
    listed: el.multiple || el.size > 1,
    open: CSS.supports("selector(:open)") && el.matches(":open"),
  };
}

/** Give an element the focus, unless it or a part of it has it. */
function giveFocus(/** @type {number} */ id) {
  const el = elementOf(id);
  const area = areaOf(id);
  if (focused() !== el) el.focus({ preventScroll: true });
  const now = focused();
  const isOwn =
    now && (holds(area?.box.el ?? el, now) || (el.isContentEditable && now.isContentEditable));
  if (!isOwn) throw new Refusal("no_focus");
  return area?.isQuestion ? partFacts(now, area, area.label) : targetFacts(now);
}

/** What has the focus: an element here, or a frame to look into. */
function focusFacts() {
  const el = focused() ?? rootElement();
  return memory.frames.has(el) ? { frame: memory.frames.get(el) } : { target: targetFacts(el) };
}

/** Leave a field, which is when many pages take its text in, and perhaps come back to it. */
function leaveField(/** @type {number} */ id, /** @type {boolean} */ comeBack) {
  const el = elementOf(id);
  el.blur();
  if (comeBack) el.focus({ preventScroll: true });
}

/** Set a colour field. Its picker is the browser's own, and takes no input that can be sent. */
function setColour(/** @type {number} */ id, /** @type {string} */ colour) {
  const el = elementOf(id);
  el.value = colour;
  for (const type of ["input", "change"]) el.dispatchEvent(new Event(type, { bubbles: true }));
}

/** Reach a field and give it the focus, with its text selected. Gives null, touching nothing,
 * if it has to be pressed: it listens for that, or the page does not have the focus. */
function focusWithoutPress(/** @type {number} */ id) {
  const el = elementOf(id);
  if (window !== top || !document.hasFocus() || memory.listening.has(el)) return null;
  const { scrolled } = reach(choicesFor(id));
  const target = giveFocus(id);
  el.select?.();
  return { target, scrolled };
}
