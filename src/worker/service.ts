import type { Simulation } from '../simulation/simulation';
import type { DrawnSpecies, Renderer } from '../viewport/types';
import type { FrameComposer } from './frame-composer';
import type { BackendSelector } from './backend-selector';

/** What a service may use of the session that it serves. */
export interface ServiceHost<Message = never> {
  readonly simulation: Simulation | undefined;
  /** The run that some service keeps in step beside the open graph's, for comparison. */
  readonly baseline: BackendSelector | undefined;
  readonly canvas: OffscreenCanvas;
  readonly selector: BackendSelector;
  readonly renderer: Renderer;
  readonly composer: FrameComposer;
  readonly isPlaying: boolean;
  /** Sends plain data to whoever listens for this service on the page. */
  readonly send: (message: Message) => void;
  /** Has the agents and the scene drawn again, and the status sent, after the service has changed them. */
  readonly changed: () => void;
  /** Has one more frame drawn, of the same agents. */
  readonly redraw: () => void;
  /** Pauses the run at this very step, even in the middle of a frame. */
  readonly stop: () => void;
  /** Pauses the run and reports an error that came too late to be thrown, such as that of a read-back. */
  readonly fail: (error: unknown) => void;
  /** Calls a hook of every service. It is how one affects the others, of which it knows nothing. */
  readonly notify: (callHook: (service: Service) => void) => void;
}

/** The hooks of a feature's side in the simulation's worker. Nothing may depend on the order of the services. */
export interface Service {
  /** After an accepted edit, or with `isFresh` after a restart, another document or a jump to a frame. */
  updated?(isFresh: boolean): void;
  /** The run has gone back or forward to a step that it had already taken. */
  rewound?(): void;
  /** A service has stopped the run at a step that it chose. */
  stopped?(): void;
  /** Agents to draw in place of the simulation's, such as a frame between two steps. */
  agentsToDraw?(): readonly DrawnSpecies[] | undefined;
  beforeStep?(simulation: Simulation): void;
  stepped?(simulation: Simulation): void;
  /** `haveAgentsMoved` is false where only the camera has. A rewind moves them with no step. */
  beforeDraw?(haveAgentsMoved: boolean): void;
  drawn?(): void;
  /** Supplies `host.baseline`. The service that does so calls the three hooks below. */
  baseline?(): BackendSelector | undefined;
  /** The baseline has come into step, or gone. */
  baselineChanged?(): void;
  beforeBaselineStep?(baseline: Simulation): void;
  baselineStepped?(baseline: Simulation): void;
}

/**
 * A feature's `service.ts` has a class as its default export, and adds that here under the name of its folder. The
 * class is the protocol: its methods are the page's calls, and its host's type gives its messages.
 */
export interface Services {}

type Instance<Name extends keyof Services> = InstanceType<Services[Name]>;

export type MessageOf<Name extends keyof Services> =
  ConstructorParameters<Services[Name]> extends [ServiceHost<infer Message>] ? Message : never;

/** A service as the page sees it. A call gives `undefined` if the worker is lost before it answers. */
export type RemoteService<Name extends keyof Services> = {
  readonly [Method in Exclude<keyof Instance<Name>, keyof Service>]: Instance<Name>[Method] extends (
    ...args: infer Args
  ) => infer Result
    ? (...args: Args) => Promise<Awaited<Result> | undefined>
    : never;
};

const files = import.meta.glob<new (host: ServiceHost<unknown>) => Service>('../features/*/service.ts', {
  eager: true,
  import: 'default',
});

export function openServices(hostFor: (name: string) => ServiceHost<unknown>): Map<string, Service> {
  return new Map(
    Object.entries(files).map(([file, Opened]) => {
      const name = file.split('/').at(-2)!;
      return [name, new Opened(hostFor(name))];
    }),
  );
}
