import type { JSX } from 'preact';
import type { Feature, ViewProps } from '../../app/feature';
import { Lazy } from '../../app/Lazy';

function Layer(props: ViewProps): JSX.Element | null {
  if (props.store.document.value.grow === undefined) return null;
  return <Lazy isQuiet load={() => import('./GrowthCard')} props={props} />;
}

function Inspector(props: ViewProps): JSX.Element | null {
  if (props.store.document.value.grow === undefined) return null;
  return <Lazy isQuiet load={() => import('./GrownNote')} props={props} />;
}

export default { Layer, Inspector } satisfies Feature;
