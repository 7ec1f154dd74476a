import { spawn, type ChildProcess } from 'node:child_process';
import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Readable, Writable } from 'node:stream';
import { causeOf } from './exit';
import { clearAway, noteLeftover } from './leftovers';

/** A browser that does nothing of its own accord, and does not slow a page that nobody looks at. */
const FLAGS = [
  '--headless',
  '--remote-debugging-pipe',
  // It opens only our own page, and the sandbox does not start as root or in most containers.
  '--no-sandbox',
  '--no-startup-window',
  '--no-first-run',
  '--no-default-browser-check',
  '--no-proxy-server',
  '--disable-background-networking',
  '--disable-background-timer-throttling',
  '--disable-backgrounding-occluded-windows',
  '--disable-renderer-backgrounding',
  '--disable-breakpad',
  '--disable-component-update',
  '--disable-dev-shm-usage',
  '--disable-extensions',
  '--disable-sync',
  '--password-store=basic',
  '--use-mock-keychain',
];

const SECONDS_TO_START = 120;

interface Message {
  readonly id?: number;
  readonly method?: string;
  readonly result?: unknown;
  readonly error?: { readonly message: string };
}

interface Evaluated {
  readonly result: { readonly value: unknown };
  readonly exceptionDetails?: { readonly text: string; readonly exception?: { readonly description?: string } };
}

interface Waiter {
  readonly resolve: (result: unknown) => void;
  readonly reject: (error: Error) => void;
}

/** A headless Chromium with one page, driven over its DevTools pipe. It quits when the pipe closes, so it cannot outlive us. */
export class HeadlessBrowser {
  private readonly profile = mkdtempSync(join(tmpdir(), 'flockwright-'));
  private readonly child: ChildProcess;
  private readonly forget: () => void;
  /** By the id of their command. */
  private readonly waiters = new Map<number, Waiter>();
  private lastId = 0;
  private sessionId: string | undefined;
  private lastComplaint = '';
  private failure: Error | undefined;

  constructor(
    private readonly path: string,
    flags: readonly string[],
  ) {
    this.child = spawn(path, [...FLAGS, ...flags, `--user-data-dir=${this.profile}`], {
      stdio: ['ignore', 'ignore', 'pipe', 'pipe', 'pipe'],
      // Its scratch files go with its profile.
      env: { ...process.env, TMPDIR: this.profile },
      // In a group of its own, all its processes can be ended at once.
      detached: process.platform !== 'win32',
    });
    process.once('exit', this.close);
    this.forget = noteLeftover({ pid: this.child.pid, path: this.profile });
    this.child.on('error', (error) => this.fail(`${path} did not start. ${causeOf(error)}`));
    this.child.on('exit', (code, signal) => {
      const how = signal ?? `exit code ${code}`;
      // Its last words may still be in the pipe.
      setImmediate(() => this.fail(`${path} stopped (${how}). ${this.lastComplaint}`.trim()));
    });
    const [, , complaints, commands, answers] = this.child.stdio;
    complaints?.on('data', (text) => (this.lastComplaint = String(text).trim().split('\n').at(-1)!));
    // A broken pipe is reported as the browser's exit.
    for (const pipe of [commands, answers]) pipe?.on('error', () => {});
    if (answers) readMessages(answers as Readable, (message) => this.receive(message));
  }

  async open(url: string): Promise<void> {
    const tooLate = (): void => this.fail(`${this.path} did not answer in ${SECONDS_TO_START} s.`);
    const timer = setTimeout(tooLate, SECONDS_TO_START * 1000);
    try {
      const { targetId } = await this.send<{ targetId: string }>('Target.createTarget', { url: 'about:blank' });
      const attached = await this.send<{ sessionId: string }>('Target.attachToTarget', { targetId, flatten: true });
      this.sessionId = attached.sessionId;
      await this.send('Inspector.enable');
      const { errorText } = await this.send<{ errorText?: string }>('Page.navigate', { url });
      if (errorText) throw new Error(`${this.path} could not open ${url}: ${errorText}`);
      await this.evaluate(
        `document.readyState === 'complete' || new Promise((loaded) => addEventListener('load', () => loaded(true)))`,
      );
    } finally {
      clearTimeout(timer);
    }
  }

  /** What the expression gives in the page, once awaited. It must be JSON. */
  async evaluate(expression: string): Promise<unknown> {
    const options = { expression, awaitPromise: true, returnByValue: true };
    const { result, exceptionDetails: thrown } = await this.send<Evaluated>('Runtime.evaluate', options);
    if (thrown) throw new Error((thrown.exception?.description ?? thrown.text).replace(/^\w*Error: /, ''));
    return result.value;
  }

  /** It waits for nothing, so that it can also run as the process exits. */
  readonly close = (): void => {
    process.off('exit', this.close);
    this.fail('The browser was closed.');
    clearAway({ pid: this.child.pid, path: this.profile });
    this.forget();
    for (const pipe of this.child.stdio) pipe?.destroy();
  };

  private send<T>(method: string, params: object = {}): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.failure) return reject(this.failure);
      const id = ++this.lastId;
      this.waiters.set(id, { resolve: resolve as Waiter['resolve'], reject });
      const commands = this.child.stdio[3] as Writable | undefined;
      commands?.write(`${JSON.stringify({ id, method, params, sessionId: this.sessionId })}\0`);
    });
  }

  private receive({ id, method, result, error }: Message): void {
    if (method === 'Inspector.targetCrashed') this.fail('the browser’s page crashed, perhaps for want of memory.');
    if (id === undefined) return;
    const waiter = this.waiters.get(id);
    this.waiters.delete(id);
    if (error) waiter?.reject(new Error(error.message));
    else waiter?.resolve(result);
  }

  private fail(reason: string): void {
    this.failure ??= new Error(reason);
    for (const { reject } of this.waiters.values()) reject(this.failure);
    this.waiters.clear();
  }
}

/** Each is JSON, and ends in a zero byte. */
function readMessages(pipe: Readable, receive: (message: Message) => void): void {
  let pieces: Buffer[] = [];
  pipe.on('data', (bytes: Buffer) => {
    let start = 0;
    for (let end = bytes.indexOf(0); end >= 0; end = bytes.indexOf(0, start)) {
      const text = Buffer.concat([...pieces, bytes.subarray(start, end)]).toString();
      pieces = [];
      start = end + 1;
      receive(JSON.parse(text) as Message);
    }
    pieces.push(bytes.subarray(start));
  });
}
