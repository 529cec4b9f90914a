// Some pages write the pick into the question: in a gap of its stem, or as a note on the option.
// The question keeps the wording that it had while blank, so that it stays one question and its
// wording tells nobody what was picked.

const LONGEST_NOTE = 24;

/** What was taken out of a text, and what was put in its place. */
function editOf(/** @type {string} */ was, /** @type {string} */ now) {
  let [head, tail] = [0, 0];
  const most = Math.min(was.length, now.length);
  while (head < most && was[head] === now[head]) head++;
  while (tail < most - head && was.at(-1 - tail) === now.at(-1 - tail)) tail++;
  return [was, now].map((text) => text.slice(head, text.length - tail));
}

/** Whether an area differs from an earlier wording only by showing which options are picked. */
function echoesPick(/** @type {Area} */ area, { label, labels }) {
  if (area.kind !== "pick" || !labels.length || area.options.length !== labels.length) return false;
  // The look of a chosen plain option may be learnt only from the pick that is being entered.
  const states = entering ? labels.map(() => true) : (chosenStates(area) ?? []);
  const stands = ({ label: now }, at) =>
    now === labels[at] ||
    (states[at] && now.includes(labels[at]) && isNote(now.replace(labels[at], "")));
  const isNote = (text) => text.length <= LONGEST_NOTE && /^[^\p{N}]*$/u.test(text);
  if (!area.options.every(stands)) return false;
  if (area.label === label) return true;

  const [gap, filling] = editOf(label, area.label);
  // A page that went on to another question in the same elements would have cleared the pick.
  const isSlight = Math.max(gap.length, filling.length) <= LONGEST_NOTE;
  if (entering && isSlight && chosenStates(area)?.includes(true)) return true;
  const names = labels.flatMap((text, at) =>
    states[at] ? [text, text.replace(/^\W?[A-Za-z]\W+/, ""), String.fromCharCode(65 + at)] : [],
  );
  const rest = names.reduce((text, name) => (name ? text.replace(name, "") : text), filling);
  return !/[\p{L}\p{N}]/u.test(gap) && rest !== filling && isNote(rest);
}

/** Give an area its earlier wording back. What its options have gained becomes a mark. */
function restoreWording(/** @type {Area} */ area, { label, labels }) {
  area.label = label;
  area.options.forEach((option, at) => {
    const note = squeeze(option.label.replace(labels[at], ""));
    if (note) area.marks.push(note);
    option.label = labels[at];
  });
}

/** @type {WeakMap<Element, string[]>} */
const fullLists = new WeakMap();

/** A select's labels, with those that the page has taken out because another select holds them. */
function withTakenLabels(/** @type {HTMLSelectElement} */ el, /** @type {string[]} */ labels) {
  const full = fullLists.get(el) ?? labels;
  if (full.length > labels.length && labels.every((label) => full.includes(label))) {
    const others = /** @type {Document} */ (el.getRootNode()).querySelectorAll("select");
    const held = [...others].map((other) => squeeze(other.selectedOptions[0]?.label ?? ""));
    if (full.every((label) => labels.includes(label) || held.includes(label))) return full;
  }
  fullLists.set(el, labels);
  return labels;
}
