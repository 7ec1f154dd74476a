import { setImmediate } from 'node:timers/promises';
import { formatCount } from '../document/limits';

const QUIET_MS = 1500;

/** Shows how far a long job has come, on standard error. A short one shows nothing. */
export class ProgressBar {
  private readonly began = performance.now();
  private shownAt = this.began;
  private yieldedAt = this.began;

  constructor(
    private readonly total: number,
    private readonly unit: string,
  ) {}

  /** Also gives signals such as Ctrl+C their turn. */
  async report(done: number): Promise<void> {
    const now = performance.now();
    if (now - this.yieldedAt < 50) return;
    this.yieldedAt = now;
    await setImmediate();
    const { isTTY } = process.stderr;
    if (now - this.began < QUIET_MS || now - this.shownAt < (isTTY ? 200 : QUIET_MS) || done === 0) return;
    this.shownAt = now;
    const left = Math.ceil((((now - this.began) / done) * (this.total - done)) / 1000);
    const line = `${formatCount(done)} of ${formatCount(this.total)} ${this.unit} (${Math.floor((100 * done) / this.total)}%), about ${left} s left`;
    process.stderr.write(isTTY ? `\r\u001B[K${line}` : `${line}\n`);
  }

  end(): void {
    if (process.stderr.isTTY && this.shownAt > this.began) process.stderr.write('\r\u001B[K');
  }
}
