/** Resolves once the document has loaded. One of Firefox's error pages never says so. */
function awaitLoad() {
  return new Promise((resolve) => {
    const check = () => {
      const done = document.readyState === "complete" || /^about:\w+error/.test(document.documentURI);
      if (done) resolve(null);
    };
    document.addEventListener("readystatechange", check);
    check();
  });
}
