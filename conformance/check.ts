export interface Check {
  readonly passed: boolean;
  /** What was checked, what was measured and what was wanted, in one line. */
  readonly report: string;
}

/** One of the files in `parts`, which gives it its name. */
export interface Part {
  /** Whether it checks against a folder of references. */
  readonly needsFolder: boolean;
  /** A string is a remark that counts for nothing, such as that a reader is not installed. */
  readonly check: (folder: string) => Iterable<Check | string> | AsyncIterable<Check | string>;
}

export interface Band {
  readonly over?: number;
  readonly under?: number;
}

export function isWithin(value: number, { over = -Infinity, under = Infinity }: Band): boolean {
  return value > over && value < under;
}

export function describeBand({ over, under }: Band): string {
  if (over === undefined) return `under ${under}`;
  return under === undefined ? `over ${over}` : `${over}–${under}`;
}
