/**
 * Under the protocol, Firefox begins an HTML drag and carries it over its targets, but never drops
 * it. This supplies the missing events, whose `isTrusted` is false.
 * @param {"watch" | "drop" | "end"} stage
 */
function finishDrag(stage) {
  const sandbox = /** @type {any} */ (globalThis);
  if (stage === "watch") sandbox.xuexiDrag = watch();
  const drag = sandbox.xuexiDrag;
  if (!drag) return;
  if (stage === "drop" && drag.over?.defaultPrevented) fire("drop", drag.target);
  if (stage === "end") {
    drag.stop.abort();
    if (drag.source && !drag.ended) fire("dragend", drag.source);
    delete sandbox.xuexiDrag;
  }

  function watch() {
    const seen = { stop: new AbortController(), data: new DataTransfer() };
    const on = (target, type, listener, capture) =>
      target.addEventListener(type, listener, { capture, signal: seen.stop.signal });
    // The data can be read only during dragstart, and after whichever listener sets it.
    const copy = ({ dataTransfer }) => {
      for (const type of dataTransfer.types) seen.data.setData(type, dataTransfer.getData(type));
    };
    const started = (event) => {
      [seen.source] = event.composedPath();
      for (const node of event.composedPath()) on(node, "dragstart", copy, false);
    };
    const moved = (event) => Object.assign(seen, { over: event, target: event.composedPath()[0] });
    on(window, "dragstart", started, true);
    on(window, "dragover", moved, true);
    on(window, "dragend", () => (seen.ended = true), true);
    return seen;
  }

  function fire(type, target) {
    const { clientX, clientY, screenX, screenY } = drag.over ?? {};
    const place = { clientX, clientY, screenX, screenY };
    const travel = { bubbles: true, cancelable: type === "drop", composed: true };
    target.dispatchEvent(new DragEvent(type, { ...place, ...travel, dataTransfer: drag.data }));
  }
}
