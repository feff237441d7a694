// The installed package's plotly.js, fetched once.

let loading = null;

// plotly makes a canvas as it loads, and later reads every 3D label back from it. Unless the
// browser is told so when the canvas is made, it warns of that. Returns the way to undo this.
function expectReading() {
  const { prototype } = HTMLCanvasElement;
  const { getContext } = prototype;
  prototype.getContext = function (kind, options) {
    return getContext.call(this, kind, { willReadFrequently: true, ...options });
  };
  return () => (prototype.getContext = getContext);
}

export function loadPlotly(url) {
  loading ??= new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: url });
    // Streamlit's own charts keep another version in window.Plotly, which the script overwrites.
    const theirs = window.Plotly;
    script.onload = () => {
      resolve(window.Plotly);
      window.Plotly = theirs;
    };
    script.onerror = () => {
      loading = null;
      reject(new Error(`cannot load ${url}`));
    };
    document.head.append(script);
  }).finally(expectReading());
  return loading;
}
