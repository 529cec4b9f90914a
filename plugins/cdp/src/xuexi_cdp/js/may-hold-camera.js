/** Whether this document could have a camera open, which spares the others a scan of the heap. */
async function mayHoldCamera() {
  if (!navigator.mediaDevices) return false;
  const name = /** @type {PermissionName} */ ("camera");
  return (await navigator.permissions.query({ name })).state === "granted";
}
