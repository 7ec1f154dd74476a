import { useEffect, useState } from 'preact/hooks';
import { messageOf } from '../document/problems';

interface Loaded<T> {
  readonly value?: T;
  readonly error?: string;
}

/** The result of a promise, asked for again whenever `key` changes. Empty until the first answer. */
export function useLoaded<T>(load: () => Promise<T>, key?: unknown): Loaded<T> {
  const [result, setResult] = useState<Loaded<T>>({});
  useEffect(() => {
    let isWanted = true;
    load().then(
      (value) => isWanted && setResult({ value }),
      (error: unknown) => isWanted && setResult({ error: messageOf(error) }),
    );
    return () => void (isWanted = false);
  }, [key]);
  return result;
}
