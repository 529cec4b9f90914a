// Reading which options are chosen, from the live page.

/** @type {string[][]} Sets of features that options of this document were seen to gain when chosen. */
const chosenLooks = [];

function tickState(el) {
  if (isTickable(el)) return el.checked;
  const stated = ["aria-checked", "aria-pressed", "aria-selected"]
    .map((name) => el.getAttribute(name))
    .find(Boolean);
  return stated
    ? stated === "true"
    : (el.querySelector("input[type=radio],input[type=checkbox]")?.checked ?? null);
}

/** An option's elements, without the ripple that a press leaves behind. */
const partsOf = (el) =>
  [el, ...el.querySelectorAll(":not(svg *, [class*=ripple i], [class*=ripple i] *)")].slice(0, 12);

/** All in an option's markup that could be a sign of choice. */
function featuresOf(/** @type {Option} */ option) {
  const found = new Set();
  for (const el of partsOf(option.cell.el)) {
    const at = el === option.cell.el ? "" : el.localName;
    found.add(`${at}<`);
    for (const name of el.classList) found.add(`${at}.${name}`);
    for (const name of el.style ?? [])
      found.add(`${at}{${name}:${el.style.getPropertyValue(name)}`);
    for (const { name, value } of el.attributes) {
      if (/^data-|^(?:hidden|checked|selected)$/.test(name))
        found.add(`${at} ${name}=${value || "true"}`);
    }
  }
  if (WORDS.onGlyph.test(option.cell.el.innerText ?? "")) found.add("glyph");
  return new Set([...found].filter((feature) => !WORDS.passing.test(feature)));
}

/** How much an option stands out: colour, weight, and marks that are drawn. */
function emphasisOf(/** @type {Option} */ option) {
  const strength = (colour, ofInk) => {
    const [red, green, blue, alpha] = parseColour(colour);
    const [most, least] = [Math.max(red, green, blue), Math.min(red, green, blue)];
    const [groundRed] = groundOf(option.cell.parent) ?? [0];
    return alpha * (3 * (most - least) + (ofInk ? 0 : Math.abs(groundRed - (most + least) / 2)));
  };
  let total = 0;
  for (const el of partsOf(option.cell.el)) {
    if (!el.checkVisibility({ opacityProperty: true, visibilityProperty: true })) continue;
    for (const which of [null, "::before", "::after"].filter(
      (each) => !each || hasPseudo(el, each),
    )) {
      const style = getComputedStyle(el, which);
      if (style.display === "none" || style.opacity === "0") continue;
      const edge = Math.min(
        2,
        Math.max(parseFloat(style.borderLeftWidth), parseFloat(style.borderBottomWidth)),
      );
      total +=
        20 * Number(style.opacity) +
        strength(style.backgroundColor, false) +
        strength(style.color, true) / 4;
      total += (edge * strength(style.borderLeftColor, false)) / 3 + Number(style.fontWeight) / 10;
      total +=
        30 *
        [style.boxShadow, style.backgroundImage, style.textDecorationLine].filter(
          (value) => value !== "none",
        ).length;
      if (style.outlineStyle !== "none" && !el.matches(":focus")) total += 30;
      if (which && WORDS.onGlyph.test(style.content)) total += 60;
    }
  }
  return total + (WORDS.onGlyph.test(option.cell.el.innerText ?? "") ? 60 : 0);
}

/** For each option, whether it is chosen; null where the page gives no way to tell. */
function chosenStates(/** @type {Area} */ area) {
  if (area.form === "switch") {
    const { control } = area.anchor;
    return [false, true].map((side) => !control.indeterminate && tickState(control) === side);
  }
  const states = litStates(area.options);
  // A rating lights every star up to the chosen one.
  const last = states?.lastIndexOf(true);
  const isRating = area.multi === false || (area.multi === null && isWordless(area));
  return states && isRating && states.slice(0, last).every(Boolean)
    ? states.map((_, at) => at === last)
    : states;
}

function litStates(/** @type {Option[]} */ options) {
  const stated = options.map((option) => tickState(option.box.control));
  if (stated.some((state) => state !== null)) return stated.map(Boolean);
  const features = options.map(featuresOf);
  const named = features.map((set) => [...set].some((feature) => WORDS.onState.test(feature)));
  if (named.includes(true)) return named;
  const learnt = features.map((set) =>
    chosenLooks.some((look) => look.every((feature) => set.has(feature))),
  );
  return learnt.includes(true) ? learnt : statesByLook(options, features);
}

function statesByLook(/** @type {Option[]} */ options, /** @type {Set<string>[]} */ features) {
  const none = options.map(() => false);
  const looks = features.map((set) =>
    [...set]
      .filter((feature) => !/ data-[^=]*=(?!true|false|[01]$)/.test(feature))
      .sort()
      .join(),
  );
  if (new Set(looks).size === 1) return none;
  // The pointer restyles the option under it, so a twin that it is not over speaks for that one.
  const weights = options.map((option, at) => {
    const twin = options.find(
      (other, place) => looks[place] === looks[at] && !other.cell.el.matches(":hover"),
    );
    return emphasisOf(twin ?? option);
  });
  const [least, most] = [Math.min(...weights), Math.max(...weights)];
  if (most - least < 18) return none;
  const states = weights.map((weight) => weight > least + (most - least) / 2);
  const stray = weights.some(
    (weight, at) => Math.abs(weight - (states[at] ? most : least)) > (most - least) / 3,
  );
  const signs = [...features[states.indexOf(true)]].filter((feature) =>
    features.every((set, at) => set.has(feature) === states[at]),
  );
  if (stray) return null;
  if (signs.length && states.filter(Boolean).length > 1) chosenLooks.push(signs);
  return states;
}

/** After a press on an option that was not chosen: remember what it gained and its fellows lack. */
function learnChosenLook(
  /** @type {Area} */ area,
  /** @type {{at: number, features: Set<string>[], states: boolean[]}} */ before,
) {
  const features = area.options.map(featuresOf);
  const isDark = (at) =>
    isWordless(area) ? at > before.at : at !== before.at && !before.states[at];
  const unchosen = features.filter((_, at) => isDark(at));
  const signsOf = (at, former) =>
    [...features[at]].filter((feature) => ![former, ...unchosen].some((set) => set.has(feature)));
  const gained = signsOf(before.at, before.features[before.at]);
  if (!gained.length) return;
  // One that was chosen and has not changed is chosen still, even if it looks otherwise than this one.
  const kept = features.flatMap((set, at) =>
    before.states[at] && [...set].join() === [...before.features[at]].join()
      ? [signsOf(at, before.features[before.at])]
      : [],
  );
  for (const look of [gained, ...kept]) {
    if (look.length && !chosenLooks.some((known) => known.join() === look.join()))
      chosenLooks.push(look);
  }
}
