import { setImmediate } from 'node:timers/promises';
import { formatCount } from '../document/limits';

const QUIET_MS = 1500;

/** A line on standard error that a long job keeps up to date. A short one shows nothing. */
export class StatusLine {
  private readonly began = performance.now();
  private shownAt = this.began;

  show(line: string): void {
    const now = performance.now();
    const { isTTY } = process.stderr;
    if (now - this.began < QUIET_MS || now - this.shownAt < (isTTY ? 200 : QUIET_MS)) return;
    this.shownAt = now;
    process.stderr.write(isTTY ? `\r\u001B[K${line}` : `${line}\n`);
  }

  end(): void {
    if (process.stderr.isTTY && this.shownAt > this.began) process.stderr.write('\r\u001B[K');
  }
}

/** Shows how far a job of a known length has come. */
export class ProgressBar {
  private readonly line = new StatusLine();
  private readonly began = performance.now();
  private yieldedAt = this.began;

  constructor(
    private readonly total: number,
    private readonly unit: string,
  ) {}

  /** Also gives other threads' messages their turn. */
  async report(done: number): Promise<void> {
    const now = performance.now();
    if (now - this.yieldedAt < 50) return;
    this.yieldedAt = now;
    await setImmediate();
    if (done === 0) return;
    const left = Math.ceil((((now - this.began) / done) * (this.total - done)) / 1000);
    this.line.show(
      `${formatCount(done)} of ${formatCount(this.total)} ${this.unit} (${Math.floor((100 * done) / this.total)}%), about ${left} s left`,
    );
  }

  end(): void {
    this.line.end();
  }
}
