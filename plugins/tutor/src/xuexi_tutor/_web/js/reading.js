// What research wants from a page beside its text. It reads only what a person would see.
() => {
  const HEADING = "h1,h2,h3,h4,[role=heading]";
  const FRAME = "nav,footer,[role=navigation],[role=banner],[role=contentinfo],body>header";
  const wordsOf = (el) => (el.innerText ?? "").replace(/\s+/g, " ").trim();

  /** The text of the largest block round a link that has no other link's heading in it. */
  function snippetOf(link, rivals) {
    let block = link;
    while (block.parentElement && rivals.get(block.parentElement) === 1)
      block = block.parentElement;
    return wordsOf(block).replace(wordsOf(link), "").trim().slice(0, 300);
  }

  function countIn(links) {
    const counts = new Map();
    for (const link of links)
      for (let el = link; el; el = el.parentElement) counts.set(el, (counts.get(el) ?? 0) + 1);
    return counts;
  }

  return {
    /** The page's own links; with `results`, only those that head a block, if some do. */
    links(results, most) {
      const shown = [...document.querySelectorAll("a[href]")].filter(
        (link) =>
          /^https?:/.test(link.href) &&
          link.href.split("#")[0] !== location.href.split("#")[0] &&
          !link.closest(FRAME) &&
          link.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
          wordsOf(link),
      );
      const headed = shown.filter((link) => link.closest(HEADING) || link.querySelector(HEADING));
      const links = (results && headed.length > 1 ? headed : shown).slice(0, most);
      const rivals = countIn(links);
      return links.map((link) => ({
        title: wordsOf(link.querySelector(HEADING) ?? link).slice(0, 200),
        url: link.href,
        snippet: results ? snippetOf(link, rivals) : "",
      }));
    },

    status: () => performance.getEntriesByType("navigation")[0]?.responseStatus ?? 0,
  };
};
