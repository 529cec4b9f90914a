export function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

export function fromTemplate(id) {
  return document.querySelector(`template#${id}`).content.cloneNode(true);
}

export function onSubmit(form, send) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const button = form.querySelector("button");
    const error = document.querySelector("#error");
    button.disabled = true;
    error.textContent = "";
    try {
      await send();
    } catch (problem) {
      error.textContent = problem.message;
    }
    button.disabled = false;
  });
}
