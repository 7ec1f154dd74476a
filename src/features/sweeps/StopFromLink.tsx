import { useEffect } from 'preact/hooks';
import type { LayerProps } from '../../app/feature';
import { Replay } from './replay';

/** Plays a linked graph as far as its address says in `stop`, as a lab report's link does. */
export default function StopFromLink({ stateOf, steps }: LayerProps & { readonly steps: number }): null {
  useEffect(() => {
    const replay = stateOf(Replay);
    if (!replay.hasStarted) replay.start(steps);
  }, []);
  return null;
}
