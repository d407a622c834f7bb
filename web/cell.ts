/** A value that can be watched. */
export class Cell<T> {
  private readonly watchers: ((value: T, previous: T) => void)[] = [];

  constructor(private current: T) {}

  get value(): T {
    return this.current;
  }

  set value(value: T) {
    const previous = this.current;
    if (value === previous) return;
    this.current = value;
    for (const watcher of this.watchers) watcher(value, previous);
  }

  watch(watcher: (value: T, previous: T) => void): void {
    this.watchers.push(watcher);
  }
}

/** Calls `action` soon after any of the cells changes, once for all the changes of a moment. */
export function onChange(cells: { watch(watcher: () => void): void }[], action: () => unknown): void {
  let isDue = false;
  const schedule = () => {
    if (isDue) return;
    isDue = true;
    queueMicrotask(() => {
      isDue = false;
      action();
    });
  };
  for (const cell of cells) cell.watch(schedule);
  schedule();
}

/** Numbers the rounds of a slow job. Each round gets a test of whether it is still the latest. */
export function rounds(): () => () => boolean {
  let latest = 0;
  return () => {
    const round = ++latest;
    return () => round === latest;
  };
}
