/**
 * Replace the selection through the browser's own editor, as the protocol has no input method.
 * @param {string} text
 */
function insertText(text) {
  let field = /** @type {any} */ (document.activeElement);
  while (field?.shadowRoot?.activeElement) field = field.shadowRoot.activeElement;
  const rich = field?.isContentEditable;
  if (!text) {
    const caretOnly = rich
      ? getSelection()?.isCollapsed
      : typeof field?.selectionStart === "number" && field.selectionStart === field.selectionEnd;
    if (!caretOnly) document.execCommand("delete");
    return;
  }
  // In rich text Firefox makes a line break a <br>, which some editors throw away.
  (rich ? text.split(/\r\n?|\n/) : [text]).forEach((line, n) => {
    if (n) document.execCommand("insertParagraph");
    if (line) document.execCommand("insertText", false, line);
  });
}
