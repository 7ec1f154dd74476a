import type { JSX } from 'preact';
import { useLoaded } from './use-loaded';
import type { OnDemand } from './feature';

/** Shows nothing until a component has been fetched, where a note would be in the way. */
export function Fetched<Props extends object>({
  load,
  props,
}: {
  load: OnDemand<Props>;
  props: Props;
}): JSX.Element | null {
  const { value } = useLoaded(load);
  return value ? <value.default {...props} /> : null;
}
