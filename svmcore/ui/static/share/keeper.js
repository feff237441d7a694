// Keeps the scene in the address bar, and all of it in this tab's own storage.
//
// The address holds what may be passed on and fits. The storage also holds uploaded points and
// large scenes, and goes back to the server only after a reload or a restart.

const RETRY_MS = 1000;
const KEY = `svmlab ${new URL(".", document.baseURI).pathname}`;

let session = null;
let owed = null; // what a new session has yet to take back
let send = null;
let retry = 0;

// A restarted server ignores the board until the whole page has run, and Streamlit does not ask.
const app = document.querySelector("[data-test-connection-state]");
new MutationObserver(() => {
  if (app.dataset.testConnectionState === "CONNECTED") send?.("reconnected", true);
}).observe(app, { attributeFilter: ["data-test-connection-state"] });

export function render({ data, setTriggerValue }) {
  send = setTriggerValue;
  if (data.session !== session) {
    const record = recall();
    const continues = session !== null || wasReloaded() || (data.cameWith && data.cameWith === record?.token);
    const differs = JSON.stringify(record?.kept) !== JSON.stringify(data.kept);
    owed = record && continues && differs ? record.kept : null;
    session = data.session;
  }
  clearTimeout(retry);
  if (owed && !data.restored) return offer();
  remember({ token: data.token, kept: data.kept });

  // st.query_params would add an entry to the browser's history with every edit.
  const address = new URL(location.href);
  if (data.token) address.searchParams.set("s", data.token);
  else address.searchParams.delete("s");
  if (address.href !== location.href) history.replaceState(history.state, "", address);
}

// Streamlit can lose a report that interrupts a run, so repeat it until it is taken.
function offer() {
  send("kept", owed);
  retry = setTimeout(offer, RETRY_MS);
}

function wasReloaded() {
  // A host that frames the app under its own address reloads the outer page.
  const outer = window.frameElement ? window.parent : window;
  return outer.performance.getEntriesByType("navigation")[0]?.type === "reload";
}

// A browser may deny storage to an embedded page. The address still holds the scene then.
function recall() {
  try {
    return JSON.parse(sessionStorage.getItem(KEY));
  } catch {
    return null;
  }
}

function remember(record) {
  try {
    sessionStorage.setItem(KEY, JSON.stringify(record));
  } catch {}
}
