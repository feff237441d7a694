// The installed package's plotly.js, fetched once.

let loading = null;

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
  });
  return loading;
}
