import { useComputed, useSignal } from '@preact/signals';
import { MousePointerClick, StepBack } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { IconButton } from '../../editor/panels/IconButton';
import type { Span } from './protocol';
import type { Engine } from '../../app/stage/engine';
import { Fetched } from '../../app/Fetched';
import type { LayerProps, Feature, FeatureProps } from '../../app/feature';
import { listenToStudy, tellStudy } from '../../app/study';
import './bar.css';

/** In pixels beyond the body. Agents are small and they move, but a click on a solid or a feature means that first. */
const CLICK_REACH = 20;
const CLICK_REACH_ON_NODE = 6;

function askAnyAgent(props: Pick<FeatureProps, 'engine' | 'store'>): void {
  void import('./asking').then(({ askingOf }) => askingOf(props.engine, props.store).askMiddle());
}

function Layer(props: LayerProps): JSX.Element {
  const { engine, store, editable } = props;
  const hasAgents = useComputed(() => (engine.status.value?.agents ?? 0) > 0).value;
  useEffect(() => {
    const { clicked } = engine.viewpoint;
    const before = clicked.peek();
    return clicked.subscribe((pixel) => {
      if (!pixel || pixel === before) return;
      const isOnNode = store.selection.peek().size > 0;
      tellStudy(engine, async (study) => {
        const found = await study.pick(pixel, isOnNode ? CLICK_REACH_ON_NODE : CLICK_REACH);
        if (!found) return;
        if (isOnNode) store.selection.value = new Set();
        engine.picked.value = found;
      });
    });
  }, [engine, store]);
  return (
    <>
      {engine.picked.value ? (
        <Fetched load={() => import('./Overlay')} props={props} />
      ) : (
        editable &&
        hasAgents && (
          <button
            type="button"
            class="probe-bar command"
            title="See the forces on one agent. Or click any agent in the picture."
            onClick={() => askAnyAgent(props)}
          >
            <MousePointerClick aria-hidden />
            Ask a bird why
          </button>
        )
      )}
      <Scrubber engine={engine} />
    </>
  );
}

/** While the run is paused, a slider over its last seconds. */
function Scrubber({ engine }: { engine: Engine }): JSX.Element | null {
  const span = useSignal<Span | undefined>(undefined);
  /** Where the thumb is while the worker is on its way there. */
  const wanted = useSignal<number | undefined>(undefined);
  useEffect(() => listenToStudy(engine, (message) => message.kind === 'span' && (span.value = message.span)), [engine]);
  const status = engine.status.value;
  const { first = 0, last = 0 } = span.value ?? {};
  if (!status || status.playing || first === last) return null;
  const steps = wanted.value ?? status.steps;
  const seek = (to: number): void => {
    const isUnderWay = wanted.peek() !== undefined;
    wanted.value = to;
    if (isUnderWay) return;
    tellStudy(engine, async (study) => {
      try {
        for (let reached: number | undefined; reached !== wanted.peek();) await study.seek((reached = wanted.peek()!));
      } finally {
        wanted.value = undefined;
      }
    });
  };
  return (
    <label class="probe-bar probe-scrubber">
      Rewind
      <input
        type="range"
        min={first}
        max={last}
        value={steps}
        aria-valuetext={`step ${steps}`}
        style={{ '--filled': (steps - first) / (last - first) }}
        onInput={(event) => seek(event.currentTarget.valueAsNumber)}
      />
      <span aria-hidden>{status.time.toFixed(2)} s</span>
    </label>
  );
}

function Transport({ engine }: { engine: Engine }): JSX.Element {
  const stepBack = (): void => {
    engine.pause();
    tellStudy(engine, (study) => study.goBack(1));
  };
  return <IconButton icon={StepBack} label="Go back one step" onClick={stepBack} />;
}

export default {
  Layer,
  Transport,
  Inspector: (props) => (props.engine.picked.value ? <Fetched load={() => import('./Why')} props={props} /> : null),
  commands: [
    {
      menu: 'Study',
      label: 'Ask a bird why',
      hint: 'See what one agent sees, and the force of each rule',
      icon: MousePointerClick,
      rank: 1,
      run: askAnyAgent,
    },
  ],
} satisfies Feature;
