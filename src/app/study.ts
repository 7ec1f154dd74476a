import type { RemoteService } from '../worker/service';
import type Study from '../features/probe/service';
import type { StudyMessage } from '../features/probe/protocol';
import type { Engine } from './stage/engine';

/** Calls the worker's study service. A call fails only while the worker is being replaced, which the viewport reports. */
export function tellStudy(engine: Engine, call: (study: RemoteService<Study>) => Promise<unknown>): void {
  call(engine.service<Study>('probe')).catch(() => {});
}

export function listenToStudy(engine: Engine, listener: (message: StudyMessage) => void): () => void {
  return engine.listen('probe', listener);
}
