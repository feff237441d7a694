// The link with its copy button. Only the browser knows the app's address behind a proxy.

import { html, set, styled } from "../dom.js";

function build(root) {
  const field = html("input", { readonly: "", "data-testid": "share-link", onfocus: () => field.select() });
  const button = html("button", { type: "button", class: "primary", "aria-live": "polite" });
  const remark = html("p");
  styled(root, "share/copy.css", html("div", { class: "link" }, field, button), remark);
  return { field, button, remark };
}

export function render({ parentElement, data: { path, words } }) {
  const { field, button, remark } = (parentElement.parts ??= build(parentElement));
  // Streamlit Community Cloud serves the app in a frame, at /~/+/ under its public address.
  const link = new URL(path, document.baseURI.replace("/~/+/", "/"));
  set(field, { "aria-label": words.link }).value = link.href;
  remark.textContent = words.local;
  remark.hidden = !["localhost", "127.0.0.1", "[::1]"].includes(link.hostname);
  button.textContent = words.copy;
  button.onclick = () => {
    // navigator.clipboard is absent over plain HTTP, as on a classroom's own network.
    field.select();
    if (document.execCommand("copy")) button.textContent = words.copied;
  };
}
