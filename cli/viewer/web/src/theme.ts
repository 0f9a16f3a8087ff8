const key = "erkb-theme";
const system = matchMedia("(prefers-color-scheme: dark)");
let chosen: string | null = null;

function apply(): void {
  document.documentElement.dataset.theme = chosen ?? (system.matches ? "dark" : "light");
}

/** A browser may refuse storage to a page that is opened from disk; the choice then lasts until the page is closed. */
function withStorage(use: (storage: Storage) => void): void {
  try {
    use(localStorage);
  } catch {}
}

export function switchTheme(): void {
  const next = document.documentElement.dataset.theme === "dark" ? "light" : "dark";
  chosen = next;
  withStorage((storage) => storage.setItem(key, next));
  apply();
}

withStorage((storage) => (chosen = storage.getItem(key)));
system.addEventListener("change", apply);
apply();
