/**
 * Runs in the page's own world before its scripts, and changes nothing there. It sets a breakpoint
 * on each way of asking for the camera, whose condition logs `token` and never lets it pause.
 * @param {string} token
 */
function watchCamera(token) {
  const page = /** @type {any} */ (globalThis);
  const report = `arguments[0]?.video && console.context().debug("${token}"), false`;
  const { mediaDevices, getUserMedia, webkitGetUserMedia } = page.navigator;
  // The first is shared by a process's documents, so its breakpoint may be set already. Setting
  // those of the older two, which are not, is what arms this document's copy of it: keep the order.
  for (const ask of [mediaDevices?.getUserMedia, getUserMedia, webkitGetUserMedia]) {
    if (ask) page.debug(ask, report);
  }
}
