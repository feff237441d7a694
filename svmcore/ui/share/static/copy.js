// The link with its copy button. Only the browser knows the app's address behind a proxy.

const LAYOUT = `
<style>
  div { display: flex; gap: 0.5rem; }
  input, button { font: inherit; font-size: 0.875rem; padding: 0.5rem 0.7rem; border-radius: var(--st-base-radius); }
  input { flex: 1; width: 0; color: inherit; background: var(--st-secondary-background-color); border: 1px solid var(--st-border-color); }
  button { min-width: 6.5rem; color: white; background: var(--st-primary-color); border: 0; cursor: pointer; }
  p { margin: 0.5rem 0 0; font-size: 0.875rem; color: var(--st-gray-text-color); }
</style>
<div><input readonly data-testid="share-link"><button type="button" aria-live="polite"></button></div>
<p></p>`;

export function render({ parentElement, data: { path, words } }) {
  if (!parentElement.querySelector("section")) {
    parentElement.append(Object.assign(document.createElement("section"), { innerHTML: LAYOUT }));
  }
  const [field, button, remark] = parentElement.querySelectorAll("input, button, p");
  // Streamlit Community Cloud serves the app in a frame, at /~/+/ under its public address.
  const link = new URL(path, document.baseURI.replace("/~/+/", "/"));
  field.value = link.href;
  field.ariaLabel = words.link;
  field.onfocus = () => field.select();
  remark.textContent = words.local;
  remark.hidden = !["localhost", "127.0.0.1", "[::1]"].includes(link.hostname);
  button.textContent = words.copy;
  button.onclick = () => {
    // navigator.clipboard is absent over plain HTTP, as on a classroom's own network.
    field.select();
    if (document.execCommand("copy")) button.textContent = words.copied;
  };
}
