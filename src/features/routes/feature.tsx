import { useComputed, useSignal, useSignalEffect } from '@preact/signals';
import { TriangleAlert } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import type { Shown } from './strokes';
import type { RoutesReport } from './service';
import type { LayerProps, Feature } from '../../app/feature';
import './routes.css';

const MAP_HINTS = {
  Roadmap: 'The free points, and the links that routes are searched over',
  Floor: 'Where a walker can stand. What is outlined in yellow is cut off from the rest',
  Grid: 'The edge of the cells that no route crosses',
};

/** Switches the parts of the planners' overlay, and says when agents have no way to their goal. */
function RoutesLayer({ engine, store }: LayerProps): JSX.Element | null {
  const report = useSignal<RoutesReport | undefined>(undefined);
  const chosen = useSignal<Partial<Shown>>({});
  // Each choice is answered with a new report, so the choice must not depend on the report itself.
  const isLevel = useComputed(() => report.value?.map === 'Floor');
  const shownNow = (): Shown => {
    if (!isLevel.value) {
      // In the air and over land it would hide the agents.
      const map = engine.viewpoint.layout.value?.world.dimensions === 2 && !engine.viewpoint.layout.value.hasGround;
      return { map, routes: true, goals: true, sight: true, ...chosen.value };
    }
    // A level is worth seeing by itself, so its lines wait until its node is selected.
    const isSelected = [...store.selection.value].some(
      (id) => store.definitions.value.get(store.open.value.graph.nodes[id]?.type ?? '')?.laysFloor,
    );
    const routes = isSelected || engine.picked.value !== undefined;
    return { map: isSelected, routes, goals: true, sight: false, ...chosen.value };
  };
  useLayoutEffect(() => engine.listen('routes', (sent) => (report.value = sent)), [engine, report]);
  useSignalEffect(() => {
    const choice = { ...shownNow(), theme: engine.viewpoint.theme.value, picked: engine.picked.value };
    void engine.service('routes').show(choice);
  });

  const { map, hasRoutes, warning } = report.value ?? {};
  if (!map) return null;
  const shown = shownNow();
  const parts: [keyof Shown, string, string][] = [
    ['map', map, MAP_HINTS[map]],
    ['routes', 'Routes', 'The way that is left. Click an agent to pick out its own.'],
    ['goals', 'Goals', "Each goal, and each agent's own spot at it"],
    ['sight', 'Sight', 'A line from each agent to the furthest point of its route that it can see'],
  ];
  return (
    <div class="routes-bar">
      <p class={`routes-warning ${warning ? 'over-picture' : ''}`} role="status">
        {warning && <TriangleAlert aria-hidden />}
        {warning}
      </p>
      <div class="over-picture routes-parts" role="group" aria-label="Overlay">
        {parts.slice(0, hasRoutes ? undefined : 1).map(([part, label, hint]) => (
          <button
            key={part}
            type="button"
            title={hint}
            aria-pressed={shown[part]}
            onClick={() => (chosen.value = { ...chosen.value, [part]: !shown[part] })}
          >
            {label}
          </button>
        ))}
      </div>
    </div>
  );
}

export default { Layer: RoutesLayer } satisfies Feature;
