import { Columns2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { Fetched } from '../../app/Fetched';
import type { LayerProps, Feature } from '../../app/feature';
import { startTwins, twinsOf } from './twins';

function Layer(props: LayerProps): JSX.Element | null {
  const { frozen } = twinsOf(props.engine);
  const { loads } = props.store;
  useEffect(() => loads.subscribe(() => (frozen.value = undefined)), [loads, frozen]);
  return frozen.value ? <Fetched load={() => import('./TwinView')} props={props} /> : null;
}

export default {
  Layer,
  commands: [
    {
      menu: 'Study',
      label: 'Twin run',
      hint: 'Freeze this graph as A, and run it beside your edits',
      icon: Columns2,
      rank: 3,
      run: startTwins,
    },
  ],
} satisfies Feature;
