/** Resolves once the document has loaded. One of Firefox's error pages never says so. */
function awaitLoad() {
  return new Promise((resolve) => {
    const check = () => {
      const failed = /^about:\w+error/.test(document.documentURI);
      if (failed || document.readyState === "complete") resolve(null);
    };
    document.addEventListener("readystatechange", check);
    check();
  });
}
