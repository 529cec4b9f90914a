/* global Cc, ChromeUtils, Ci */

/**
 * Runs in the browser's own process. Presses keys in the open menu of a <select> until it closes,
 * and returns how many it pressed.
 * @param {string} tab
 * @param {string} keys A JSON array of `KeyboardEvent.key` values.
 */
async function pressInMenu(tab, keys) {
  const { NavigableManager } = ChromeUtils.importESModule(
    "chrome://remote/content/shared/NavigableManager.sys.mjs",
  );
  const win = NavigableManager.getBrowsingContextById(tab).topChromeWindow;
  const menu = win.document.getElementById("ContentSelectDropdown").menupopup;
  const settled = async () => {
    for (let n = 0; n < 100 && ["showing", "hiding"].includes(menu.state); n++)
      await new Promise((resolve) => win.setTimeout(resolve, 20));
  };
  const keyboard = Cc["@mozilla.org/text-input-processor;1"].createInstance(
    Ci.nsITextInputProcessor,
  );
  let pressed = 0;
  for (const key of JSON.parse(keys)) {
    await settled();
    if (menu.state !== "open") break;
    const event = new win.KeyboardEvent("", { key });
    keyboard.beginInputTransactionForTests(win);
    keyboard.keydown(event);
    keyboard.keyup(event);
    pressed++;
  }
  await settled();
  return pressed;
}
