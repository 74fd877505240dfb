// Every view has an address: #/view/path?options.
import { store } from "./store.js";
import { linesIn } from "./words.js";

const encodePath = (path) => path.split("/").map(encodeURIComponent).join("/");

function decodePath(path) {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

function parse() {
  const [, view, path, query] = location.hash.match(/^#?\/?([^/?]*)\/?([^?]*)\??(.*)/);
  return { view, path: decodePath(path), options: Object.fromEntries(new URLSearchParams(query)) };
}

/** `visit` goes up each time the reader goes somewhere, even to where they are. */
export const route = store({ ...parse(), visit: 0 });
const arrive = () => route.set({ ...parse(), visit: route.get().visit + 1 });
addEventListener("hashchange", arrive);
addEventListener("click", (event) => {
  const isPlain = !(event.metaKey || event.ctrlKey || event.shiftKey || event.defaultPrevented);
  if (!isPlain || event.target.closest("a")?.href !== location.href) return;
  event.preventDefault();
  go(location.hash);
});

export function href(view, path = "", options = {}) {
  const given = Object.entries(options).filter(([, value]) => value);
  const query = String(new URLSearchParams(given));
  return `#/${view}${path && "/"}${encodePath(path)}${query && "?"}${query}`;
}

/** The address of a folder, a file or a definition. */
export function codeHref({ path, key, symbol, line }, tab = "") {
  if (path.endsWith("/")) return href("map", path === "./" ? "" : path);
  if (linesIn(key || symbol)) return href("code", path, { line: linesIn(key || symbol) });
  return href("code", path, { symbol: key || symbol, line: !key && line, tab });
}

/** The address of something in the open file, with the same panels open. */
export function hereHref(selection) {
  const { path, options } = route.get();
  return href("code", path, { tab: options.tab, history: options.history, ...selection });
}

export function go(address) {
  if (address !== location.hash) return void (location.hash = address);
  history.replaceState(null, "");
  arrive();
}

/** Change the current address without adding to the history. */
export function amend(options, path = route.get().path) {
  const { view, options: old, visit } = route.get();
  history.replaceState(history.state, "", href(view, path, { ...old, ...options }));
  route.set({ ...parse(), visit });
}
