export interface Check {
  readonly passed: boolean;
  /** What was checked, what was measured and what was wanted, in one line. */
  readonly report: string;
}

/** What could not be checked here, and why, as when a reader is not installed. */
export interface Skip {
  readonly skipped: string;
}

/** A string is a figure that has no pass mark. */
export type Finding = Check | Skip | string;

/** One of the files in `parts`, which gives it its name. */
export interface Part {
  /** Whether it checks against a folder of references. */
  readonly needsFolder: boolean;
  readonly check: (folder: string) => Iterable<Finding> | AsyncIterable<Finding>;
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
