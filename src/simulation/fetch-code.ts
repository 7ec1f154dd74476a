import { library } from '../../nodes';
import { fetchCode, typesIn } from '../sdk/on-demand';

/** Fetches the heavy code that the graphs in some data need, so that they can then be run without waiting. */
export function fetchCodeFor(data: unknown): Promise<void> {
  return fetchCode(library, typesIn(data, library));
}

/** For a worker: each call first fetches what the graphs among its arguments need. */
export function fetchingCode<Api extends object>(api: Api): Api {
  return new Proxy(api, {
    get(target, name) {
      const member: unknown = Reflect.get(target, name);
      if (typeof member !== 'function') return member;
      return async (...given: unknown[]): Promise<unknown> => {
        await fetchCodeFor(given);
        return member.apply(target, given);
      };
    },
  });
}
