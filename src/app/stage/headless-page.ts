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
    return toText(await Reflect.apply(this[method], this, fromText(text) as unknown[]));
  }

  private readonly open = async (...request: Parameters<HeadlessWorker['open']>): Promise<object> => {
    const run = await this.worker.open(...request);
    return { id: this.runs.push(run) - 1, renderer: await run.call(({ renderer }) => renderer) };
  };

  private readonly call = (id: number, method: string, args: unknown[]): Promise<unknown> =>
    this.runs[id]!.call((run) => Reflect.apply(Reflect.get(run, method), undefined, args) as Promise<unknown>);
}
