/**
 * Load a file with the frame's own cookies, giving up as soon as it passes the limit.
 * @param {string} url
 * @param {number} limit
 * @returns {Promise<{base64?: string, status?: number, tooLarge?: true, blocked?: true}>}
 */
async function fetchFile(url, limit) {
  const parts = [];
  try {
    const response = await fetch(url);
    if (!response.ok) return { status: response.status };
    const reader = response.body?.getReader();
    let size = 0;
    while (reader) {
      const { value } = await reader.read();
      if (!value) break;
      size += value.length;
      if (size > limit) {
        await reader.cancel();
        return { tooLarge: true };
      }
      parts.push(value);
    }
  } catch {
    return { blocked: true };
  }
  const encoder = new FileReader();
  await new Promise((done) => {
    encoder.onloadend = done;
    encoder.readAsDataURL(new Blob(parts));
  });
  return { base64: String(encoder.result).split(",")[1] ?? "" };
}
