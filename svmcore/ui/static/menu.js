// On a phone the pages are in a drawer, which Streamlit leaves open over the page just chosen.

function closeDrawer({ target }) {
  if (!target.closest("[data-testid=stSidebarNavLink]")) return;
  document.querySelector("[data-testid=stSidebarCollapseButton] button")?.click();
}

export function render() {
  document.addEventListener("click", closeDrawer);
}
