// A new step starts at the top of the page, with its pill in view. Streamlit would stay scrolled.

let shown;

export function render({ data }) {
  if (data.step === shown) return;
  shown = data.step;
  document.querySelector("[data-testid=stMain]").scrollTo(0, 0);
  const pill = document.querySelectorAll("[class*=st-key-step_] button")[data.position];
  pill?.scrollIntoView({ block: "nearest", inline: "center" });
}
