/**
 * Replace the selection through the browser's own editor, as the protocol has no input method.
 * @param {string} text
 */
function insertText(text) {
  if (text) {
    document.execCommand("insertText", false, text);
    return;
  }
  let field = /** @type {any} */ (document.activeElement);
  while (field?.shadowRoot?.activeElement) field = field.shadowRoot.activeElement;
  const caretOnly = field?.isContentEditable
    ? getSelection()?.isCollapsed
    : typeof field?.selectionStart === "number" && field.selectionStart === field.selectionEnd;
  if (!caretOnly) document.execCommand("delete");
}
