import type { JSX } from 'preact';
import type { ViewProps } from '../../app/feature';
import { formatCount, LIMITS } from '../../document/limits';
import { Switch } from '../../editor/panels/controls';
import type { EngineStatus } from '../../simulation/status';
import { countToGrow } from './grown';
import { Growth } from './growth';
import './grow.css';

function noteOn({ isOn, isSetAside, isSettled }: Growth, status: EngineStatus): string {
  if (!isOn.value) return 'As in the file';
  if (isSetAside.value) return 'As in the file, for the timeline or the twin run';
  if (!status.playing) return 'Paused';
  if (!isSettled.value) return 'Finding what this machine holds…';
  return status.agents >= LIMITS.agents ? 'The most that a graph may have' : 'What this machine holds';
}

function speedOf({ backend, threads, playing, framesPerSecond }: EngineStatus): string {
  const where = backend === 'gpu' ? 'GPU' : threads > 1 ? `CPU on ${threads} threads` : 'CPU';
  return playing && framesPerSecond > 0 ? `${where}, ${Math.round(framesPerSecond)} fps` : where;
}

export default function GrowthCard({ store, engine, stateOf }: ViewProps): JSX.Element | null {
  const growth = stateOf(Growth);
  const status = engine.status.value;
  if (!status) return null;
  if (countToGrow(store.document.value) === undefined)
    return <p class="over-picture growth">This flock cannot grow: “grow” must name a Species with a typed count.</p>;
  return (
    <section class="over-picture growth" aria-label="Growing flock">
      <p>
        <strong>{formatCount(status.agents)}</strong> agents
      </p>
      <p>{noteOn(growth, status)}</p>
      <p class="muted">{speedOf(status)}</p>
      <Switch label="Grow" isOn={growth.isOn.value} onChange={(isOn) => growth.switchTo(isOn)} />
    </section>
  );
}
