// What Streamlit's own frame leaves undone.

// On a phone the pages are in a drawer, which stays open over the page just chosen.
function closeDrawer({ target }) {
  if (!target.closest("[data-testid=stSidebarNavLink]")) return;
  document.querySelector("[data-testid=stSidebarCollapseButton] button")?.click();
}

export function render({ data }) {
  document.addEventListener("click", closeDrawer);
  document.documentElement.lang = data.language; // picks the fonts, and a screen reader's voice
  document.documentElement.style.setProperty("--upload-label", JSON.stringify(data.upload));
}
