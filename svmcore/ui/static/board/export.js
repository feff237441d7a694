// Saves the plot as an SVG file that stands alone, for slides.

import { html, svg } from "../dom.js";

const PAINT = [
  "fill", "fill-opacity", "fill-rule", "stroke", "stroke-width", "stroke-opacity", "stroke-dasharray",
  "stroke-linecap", "stroke-linejoin", "paint-order", "font-family", "font-size", "font-weight",
  "text-anchor", "dominant-baseline",
];

export function downloadSvg(plot) {
  const copy = plot.cloneNode(true);
  const copies = copy.querySelectorAll("*");
  plot.querySelectorAll("*").forEach((original, k) => {
    const style = getComputedStyle(original);
    for (const name of PAINT) copies[k].setAttribute(name, style.getPropertyValue(name));
  });
  copy.querySelectorAll(".reach").forEach((node) => node.remove());
  const { width, height } = plot.viewBox.baseVal;
  const fill = getComputedStyle(plot).getPropertyValue("--st-background-color");
  copy.prepend(svg("rect", { width, height, fill }));
  copy.setAttribute("width", width);
  copy.setAttribute("height", height);

  const file = new Blob([new XMLSerializer().serializeToString(copy)], { type: "image/svg+xml" });
  const href = URL.createObjectURL(file);
  html("a", { href, download: "svm-lab.svg" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}
