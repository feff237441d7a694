// Keeps the scene in the address bar, and all of it in this tab's own storage.
//
// The address holds what may be passed on and fits. The storage also holds uploaded points and
// large scenes, and goes back to the server only after a reload or a restart.

const KEY = `svmlab ${new URL(".", document.baseURI).pathname}`;

let session = null;
let owed = null; // what a new session has yet to take back

export function render({ data, setTriggerValue }) {
  if (data.session !== session) {
    const record = recall();
    const continues = session !== null || wasReloaded() || (data.cameWith && data.cameWith === record?.token);
    const differs = JSON.stringify(record?.kept) !== JSON.stringify(data.kept);
    owed = record && continues && differs ? record.kept : null;
    session = data.session;
  }
  if (owed && !data.restored) return setTriggerValue("kept", owed);
  remember({ token: data.token, kept: data.kept });

  // st.query_params would add an entry to the browser's history with every edit.
  const address = new URL(location.href);
  if (data.token) address.searchParams.set("s", data.token);
  else address.searchParams.delete("s");
  if (address.href !== location.href) history.replaceState(history.state, "", address);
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
