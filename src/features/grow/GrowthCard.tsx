import type { JSX } from 'preact';
import type { ViewProps } from '../../app/feature';
import { formatCount, LIMITS } from '../../document/limits';
import { Switch } from '../../editor/panels/controls';
import type { EngineStatus } from '../../simulation/status';
import { countToGrow } from './grown';
import { Growth } from './growth';
import './grow.css';

function noteOn({ isOn, isSetAside, isSettled, isShort }: Growth, status: EngineStatus): string {
  const where = status.backend === 'gpu' ? 'GPU' : 'CPU';
  const rate = status.framesPerSecond > 0 ? ` at ${Math.round(status.framesPerSecond)} fps` : '';
  if (!isOn.value) return 'As in the file';
  if (isSetAside.value) return 'Waiting for the timeline or twin to close';
  if (isShort.value) return 'Too slow here to grow';
  if (!isSettled.value) return status.playing ? `Finding what the ${where} holds…` : 'Play, and it grows';
  return status.agents >= LIMITS.agents ? `The limit, on the ${where}${rate}` : `What the ${where} holds${rate}`;
}

export default function GrowthCard({ store, engine, stateOf }: ViewProps): JSX.Element | null {
  const growth = stateOf(Growth);
  const status = engine.status.value;
  if (!status) return null;
  const typed = countToGrow(store.document.value);
  if (typed === undefined)
    return <p class="over-picture growth">This flock cannot grow: “grow” must name a Species with a typed count.</p>;
  const isGrown = (status.counts[store.document.value.grow as string] ?? 0) > typed;
  return (
    <section class="over-picture growth" aria-label="Growing flock">
      <p>
        <strong>{formatCount(status.agents)}</strong>
      </p>
      <Switch label="Grow" isOn={growth.isOn.value} onChange={(isOn) => growth.switchTo(isOn)} />
      <p class="muted">{noteOn(growth, status)}</p>
      {isGrown && <p class="muted">Grown from a Count of {formatCount(typed)}</p>}
    </section>
  );
}
