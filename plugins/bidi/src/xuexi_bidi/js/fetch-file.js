/**
 * Load a file with the frame's own cookies, giving up as soon as it passes the limit. A sandbox may
 * not read the chunks of a stream, so this is not `fetch`.
 * @param {string} url
 * @param {number} limit
 * @returns {Promise<{base64?: string, why?: string, tooLarge?: true}>}
 */
function fetchFile(url, limit) {
  return new Promise((resolve) => {
    const request = new XMLHttpRequest();
    request.open("GET", url);
    request.responseType = "blob";
    request.onprogress = ({ loaded }) => {
      if (loaded <= limit) return;
      resolve({ tooLarge: true });
      request.abort();
    };
    request.onerror = () => resolve({ why: "no answer, or one that the page may not read" });
    request.onload = () => {
      if (request.status >= 300) return resolve({ why: `HTTP ${request.status}` });
      if (request.response.size > limit) return resolve({ tooLarge: true });
      const encoder = new FileReader();
      encoder.onload = () => resolve({ base64: String(encoder.result).split(",").pop() });
      encoder.readAsDataURL(request.response);
    };
    request.send();
  });
}
