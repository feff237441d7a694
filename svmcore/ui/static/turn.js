// Where a lesson stands on the screen: a new step starts at the top, and then holds still.

const { style } = document.documentElement;
let shown;

// A formula that shrinks or goes would pull the buttons below it from under the pointer.
function holdHeight() {
  const idea = document.querySelector(".st-key-idea");
  if (idea) style.setProperty("--idea-height", `${idea.getBoundingClientRect().height}px`);
}
const releaseHeight = () => style.removeProperty("--idea-height");

addEventListener("pointerdown", holdHeight, true);
addEventListener("keydown", holdHeight, true);
addEventListener("resize", releaseHeight);

// On a phone the steps scroll sideways. On a first visit they may load after this script.
function centrePill(position, framesLeft = 300) {
  const pill = document.querySelectorAll("[class*=st-key-step_] button")[position];
  if (pill) pill.parentElement.scrollLeft = pill.offsetLeft - (innerWidth - pill.offsetWidth) / 2;
  else if (framesLeft) requestAnimationFrame(() => centrePill(position, framesLeft - 1));
}

export function render({ data: { step, position, language } }) {
  if (step !== shown?.step || language !== shown?.language) releaseHeight();
  if (step !== shown?.step) {
    document.querySelector("[data-testid=stMain]").scrollTo(0, 0);
    centrePill(position);
  }
  shown = { step, language };
}
