import { CircleAlert, CircleCheck, TriangleAlert } from 'lucide-preact';
import type { JSX } from 'preact';
import { formatCount } from '../document/limits';
import { errorsIn, type Problem } from '../document/problems';
import { Select } from '../editor/panels/controls';
import { countOf } from '../editor/panels/names';
import type { BackendChoice, EngineStatus } from '../simulation/status';
import type { Layout } from './layout';
import type { Engine } from './stage/engine';
import { FEATURE_DRAWERS } from './all-features';
import { isIsolatedOnReload } from './offline/register';

export const BACKEND_CHOICES: Readonly<Record<BackendChoice, string>> = {
  auto: 'Automatic',
  gpu: 'GPU',
  cpu: 'CPU',
  interpreter: 'Interpreter',
};
const LISTED_DRAWERS = [...FEATURE_DRAWERS].filter(([, { isUnlisted }]) => !isUnlisted);
const SLOWED_BELOW = 0.9;

interface StatusBarProps {
  readonly engine: Engine;
  readonly layout: Layout;
  readonly problems: readonly Problem[];
}

function cautionFor(status: EngineStatus): string | undefined {
  const { isStale, isPreparing, isHeld, isWaitingForGpu, playing, agents, steps, pace } = status;
  if (isPreparing) return 'Working…';
  if (isHeld) return 'Too crowded to run: see the problem';
  if (isWaitingForGpu && playing) return 'Too large for the CPU: waiting for the GPU';
  if (isStale) return agents > 0 ? 'The last good graph is still running' : 'This graph cannot run yet';
  if (!playing || agents === 0 || steps === 0 || pace >= SLOWED_BELOW) return undefined;
  return `Slowed to ${Math.max(1, Math.round(pace * 100))}% of real time`;
}

function detailsOf({ backend, reason, renderer }: EngineStatus): string {
  return [reason, ...(backend === 'wasm' ? [whyTheseThreads()] : []), renderer].join('\n');
}

function whyTheseThreads(): string {
  if (crossOriginIsolated && !globalThis.SharedArrayBuffer)
    return 'It has one thread, since this browser cannot share memory.';
  if (crossOriginIsolated) return 'A flock takes more threads when its steps are long enough to share.';
  if (isIsolatedOnReload()) return 'It has one thread on this visit. Reload, and it can use every core.';
  return 'It has one thread, since this page may not share memory between threads.';
}

export function StatusBar({ engine, layout, problems }: StatusBarProps): JSX.Element {
  const status = engine.status.value;
  const caution = status && cautionFor(status);
  const count = problems.length;
  const [Icon, tone] =
    count === 0
      ? [CircleCheck, 'success']
      : errorsIn(problems)[0]
        ? [CircleAlert, 'error']
        : [TriangleAlert, 'warning'];
  const drawer = layout.drawer.value;

  return (
    <footer class="status-bar">
      <button
        type="button"
        class="command"
        aria-expanded={drawer === 'problems'}
        onClick={() => layout.toggleDrawer('problems')}
      >
        <Icon class={tone} aria-hidden />
        {count === 0 ? 'No problems' : countOf(count, 'problem')}
      </button>
      {LISTED_DRAWERS.map(([name, { label, icon: DrawerIcon }]) => (
        <button
          key={name}
          type="button"
          class="command drawer-button"
          aria-label={label}
          title={label}
          aria-expanded={drawer === name}
          onClick={() => layout.toggleDrawer(name)}
        >
          <DrawerIcon aria-hidden />
          <span>{label}</span>
        </button>
      ))}
      <span class="caution ellipsis">{caution}</span>
      {status ? (
        <>
          <span class="backend ellipsis" title={detailsOf(status)}>
            <strong>{status.backend === 'gpu' ? 'GPU' : 'CPU'}</strong>{' '}
            {status.threads > 1 && `on ${status.threads} threads · `}
            {status.reason}
          </span>
          <Select
            label="Back end"
            options={Object.entries(BACKEND_CHOICES)}
            value={status.choice}
            onChange={(choice) => engine.setBackend(choice)}
          />
          <span class="figure">
            {status.hasBirths && (status.living === undefined ? 'up to ' : `${formatCount(status.living)} of `)}
            {countOf(status.agents, 'agent')}
          </span>
          <span class="figure step">step {formatCount(status.steps)}</span>
          <span class="figure rate">{status.playing ? `${Math.round(status.framesPerSecond)} fps` : 'paused'}</span>
        </>
      ) : (
        <span class="backend">Starting…</span>
      )}
    </footer>
  );
}
