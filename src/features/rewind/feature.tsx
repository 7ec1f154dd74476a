import { useSignal } from '@preact/signals';
import { StepBack } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Feature, ViewProps } from '../../app/feature';
import { IconButton } from '../../editor/panels/IconButton';
import type { Span } from './history';
import './rewind.css';

/** While the run is paused, a slider over its last seconds. */
function Layer({ engine }: ViewProps): JSX.Element | null {
  const span = useSignal<Span>({ first: 0, last: 0 });
  /** Where the thumb is while the worker is on its way there. */
  const wanted = useSignal<number | undefined>(undefined);
  useEffect(() => engine.listen('rewind', (sent) => (span.value = sent)), [engine]);
  const status = engine.status.value;
  const { first, last } = span.value;
  if (!status || status.playing || first === last) return null;
  const steps = wanted.value ?? status.steps;
  const seek = async (to: number): Promise<void> => {
    const isUnderWay = wanted.peek() !== undefined;
    wanted.value = to;
    if (isUnderWay) return;
    try {
      for (let reached: number | undefined; reached !== wanted.peek();)
        await engine.service('rewind').seek((reached = wanted.peek()!));
    } finally {
      wanted.value = undefined;
    }
  };
  return (
    <label class="layer-bar rewind-bar">
      Rewind
      <input
        type="range"
        min={first}
        max={last}
        value={steps}
        aria-valuetext={`step ${steps}`}
        style={{ '--filled': (steps - first) / (last - first) }}
        onInput={(event) => void seek(event.currentTarget.valueAsNumber)}
      />
      <span aria-hidden>{status.time.toFixed(2)} s</span>
    </label>
  );
}

function Transport({ engine }: ViewProps): JSX.Element {
  const stepBack = (): void => {
    engine.pause();
    void engine.service('rewind').goBack(1);
  };
  return <IconButton icon={StepBack} label="Go back one step" repeats onClick={stepBack} />;
}

export default { Layer, Transport } satisfies Feature;
