// What the browser keeps for the page. In a sandbox, as CI artifacts are shown, it keeps nothing.
function kept(area, name) {
  function attempt(use) {
    try {
      return use(window[area]);
    } catch {
      return null;
    }
  }
  return {
    get: () => attempt((storage) => storage.getItem(name)),
    set: (text) => attempt((storage) => storage.setItem(name, text)),
  };
}

export const keptTheme = kept("localStorage", "theme");
export const keptDraft = kept("sessionStorage", `draft in ${document.body.dataset.project}`);
