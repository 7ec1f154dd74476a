import type { Simulation } from '../simulation/simulation';
import type { Flock, Renderer } from '../viewport/types';
import type { Director } from './director';
import type { Runner } from './runner';

/** What a service may use of the session that it serves. */
export interface ServiceHost {
  readonly simulation: Simulation | undefined;
  readonly canvas: OffscreenCanvas;
  readonly runner: Runner;
  readonly renderer: Renderer;
  readonly director: Director;
  readonly isPlaying: boolean;
  /** Sends plain data to whoever listens for this service on the page. */
  readonly send: (message: unknown) => void;
  /** Has the agents and the scene drawn again, and the status sent, after the service has changed them. */
  readonly changed: () => void;
  /** Has one more frame drawn, of the same agents. */
  readonly redraw: () => void;
  /** Tells every service that the run is at another moment, as a restart does. */
  readonly jumped: () => void;
  /** One step, of which every service is told. */
  readonly step: () => void;
}

/**
 * The worker's side of a tool. Each is the default export of a file in `services`, and the page calls its methods by
 * that file's name. These are called by the session.
 */
export interface Service {
  /** After an accepted edit, or with `isFresh` after a restart or another document. */
  updated?(isFresh: boolean): void;
  /** Agents to draw in place of the simulation's, such as a frame between two steps. */
  standIns?(): readonly Flock[] | undefined;
  beforeStep?(): void;
  stepped?(): void;
  /** `haveAgentsMoved` is false where only the camera has. A rewind moves them with no step. */
  beforeDraw?(haveAgentsMoved: boolean): void;
  drawn?(): void;
}

export type ServiceClass = new (host: ServiceHost) => Service;

/** A service as the page sees it. */
export type RemoteService<S> = {
  readonly [Name in keyof S]: S[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>>
    : never;
};

const files = import.meta.glob<ServiceClass>('../features/*/service.ts', { eager: true, import: 'default' });

export function openServices(hostFor: (name: string) => ServiceHost): Map<string, Service> {
  return new Map(
    Object.entries(files).map(([file, Opened]) => {
      const name = file.split('/').at(-2)!;
      return [name, new Opened(hostFor(name))];
    }),
  );
}
