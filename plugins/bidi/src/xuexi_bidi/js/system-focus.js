/* global ChromeUtils */

/**
 * Runs in the browser's own process. Moves the window's focus from its address bar to the tab's
 * page, which otherwise gets no focus events, and tells whether the menu of a <select> is open.
 * @param {string} tab
 */
function focusPage(tab) {
  const { NavigableManager } = ChromeUtils.importESModule(
    "chrome://remote/content/shared/NavigableManager.sys.mjs",
  );
  const browser = NavigableManager.getBrowsingContextById(tab).embedderElement;
  const { document, gBrowser } = browser.ownerDocument.defaultView;
  if (gBrowser.selectedBrowser !== browser) return false;
  if (document.activeElement !== browser) browser.focus();
  const menu = document.getElementById("ContentSelectDropdown")?.menupopup;
  return menu?.state === "open" || menu?.state === "showing";
}
