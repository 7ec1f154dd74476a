const PREFIX = 'flockwright.';

/** Small JSON values that the app can do without, so a browser that blocks or has filled the storage is no fault. */
class JsonStorage {
  constructor(private readonly kind: 'localStorage' | 'sessionStorage') {}

  get(key: string): unknown {
    return this.attempt((storage): unknown => JSON.parse(storage.getItem(PREFIX + key) ?? 'null')) ?? undefined;
  }

  /** Returns whether it was stored. */
  set(key: string, value: unknown): boolean {
    const store = (storage: Storage): boolean => {
      storage.setItem(PREFIX + key, JSON.stringify(value));
      return true;
    };
    return this.attempt(store) ?? false;
  }

  remove(key: string): void {
    this.attempt((storage) => storage.removeItem(PREFIX + key));
  }

  keys(): string[] {
    const all = this.attempt((storage) => Object.keys(storage)) ?? [];
    return all.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  }

  private attempt<T>(use: (storage: Storage) => T): T | undefined {
    try {
      return use(window[this.kind]);
    } catch {
      return undefined;
    }
  }
}

export const browserStorage = new JsonStorage('localStorage');
/** This tab's own. */
export const tabStorage = new JsonStorage('sessionStorage');
