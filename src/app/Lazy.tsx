import type { JSX } from 'preact';
import type { OnDemand } from './feature';
import { useLoaded } from './use-loaded';

interface LazyProps<Props> {
  readonly load: OnDemand<Props>;
  readonly props: Props;
  /** Shows nothing meanwhile, where a note would be in the way. */
  readonly isQuiet?: boolean;
}

/** Shows a component once it has been fetched. */
export function Lazy<Props extends object>({ load, props, isQuiet }: LazyProps<Props>): JSX.Element | null {
  const { value, error } = useLoaded(load);
  if (value) return <value.default {...props} />;
  return isQuiet ? null : <p class="empty">{error ? `This could not be loaded: ${error}` : 'Loading…'}</p>;
}
