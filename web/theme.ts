// Light or dark: the system's choice, until the user makes one.
const KEY = "passlab.theme";
const root = document.documentElement;

/** A browser may refuse storage. The choice then lasts for this visit. */
function withStorage<T>(action: (storage: Storage) => T): T | undefined {
  try {
    return action(localStorage);
  } catch {
    return undefined;
  }
}

export function applyTheme(theme = withStorage((storage) => storage.getItem(KEY))): void {
  if (theme === "light" || theme === "dark") root.style.colorScheme = theme;
}

export function toggleTheme(): void {
  const isDark = root.style.colorScheme
    ? root.style.colorScheme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  applyTheme(isDark ? "light" : "dark");
  withStorage((storage) => storage.setItem(KEY, root.style.colorScheme));
}
