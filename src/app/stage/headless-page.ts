import { fromText, toText } from '../../threads/as-text';
import { HeadlessWorker } from './headless';

type Run = Awaited<ReturnType<HeadlessWorker['open']>>;

/** What the command line calls in its browser. Only text passes between them, and a long one comes in pieces. */
export class HeadlessPage {
  private readonly worker = new HeadlessWorker();
  private readonly runs: Run[] = [];
  private pieces: string[] = [];

  hear(piece: string): void {
    this.pieces.push(piece);
  }

  /** The arguments are what it has heard since the last answer. */
  async answer(method: 'open' | 'call'): Promise<string> {
    const text = this.pieces.join('');
    this.pieces = [];
    const args = fromText(text) as never[];
    return toText(await (method === 'open' ? this.open(args) : this.call(args[0]!, args[1]!, args[2]!)));
  }

  private async open(request: unknown[]): Promise<object> {
    const run = await this.worker.open(...(request as Parameters<HeadlessWorker['open']>));
    return { id: this.runs.push(run) - 1, renderer: await run.call(({ renderer }) => renderer) };
  }

  private call(id: number, method: string, args: unknown[]): Promise<unknown> {
    return this.runs[id]!.call((run) => Reflect.apply(Reflect.get(run, method), undefined, args) as Promise<unknown>);
  }
}
