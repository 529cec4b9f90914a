// Colours in everyday words.

(lib) => {
  const HUES = { red: 15, orange: 45, yellow: 70, green: 165, cyan: 195, blue: 258, purple: 290 };

  /** A colour's everyday name, or null for a transparent one. */
  function colourName(css) {
    if (!css || css === "none" || css.startsWith("url")) return null;
    const [red, green, blue, alpha] = lib.parseColour(css);
    if (alpha < 0.1) return null;
    const [high, low] = [Math.max(red, green, blue), Math.min(red, green, blue)];
    if (high - low < 24) return high < 50 ? "black" : low > 240 ? "white" : "grey";
    const angle = Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue);
    const hue = ((angle * 180) / Math.PI + 360) % 360;
    if (hue > 335) return low > 160 ? "pink" : "red";
    return (
      Object.keys(HUES).find((name) => hue < HUES[name]) ?? (high < 170 ? "purple" : "magenta")
    );
  }

  const vivid = (css) => [colourName(css)].find((name) => !/black|white|grey/.test(name));

  function paint(css) {
    const name = colourName(css);
    if (!name || name === "black" || name === "white") return name;
    const parts = lib.parseColour(css).slice(0, 3);
    return `${name} #${parts.map((n) => Math.round(n).toString(16).padStart(2, "0")).join("")}`;
  }

  return { colourName, vivid, paint };
};
