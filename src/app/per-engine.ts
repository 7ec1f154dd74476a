import type { Engine } from './stage/engine';

/** State that the parts of a tool share, made when it is first asked for. */
export function perEngine<State, Rest extends unknown[]>(
  make: (engine: Engine, ...rest: Rest) => State,
): (engine: Engine, ...rest: Rest) => State {
  const states = new WeakMap<Engine, State>();
  return (engine, ...rest) => states.get(engine) ?? states.set(engine, make(engine, ...rest)).get(engine)!;
}
