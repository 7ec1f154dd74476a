import { expect, test } from 'vitest';
import { library } from '../../../nodes';
import { DROP_FOOD } from '../../../nodes/shared/agents/drop-food';
import { exercise } from '../../support/exercise';
import { agentsOf, length, simulate } from '../../support/graphs';
import { changed, example, EXAMPLE_NAMES, most } from '../../support/outcomes';
import { IS_LONG, longTest } from '../../support/long';

/** Each slider of a node at either end, and each weight at 1e6. */
function extremesOf(definition, given = {}) {
  const isTyped = (name) => typeof (given[name] ?? definition.inputs[name].default) === 'number';
  if (definition.type === 'parameter')
    return isTyped('value') ? [{ value: given.low ?? 0 }, { value: given.high ?? 10 }] : [];
  return Object.entries(definition.inputs).flatMap(([name, { range, help }]) => {
    // Crowds and fine terrain only take longer.
    if (!range || !isTyped(name) || name === 'count' || name === 'resolution') return [];
    const isWeight = name === 'weight' || name === 'strength' || help === 'How strongly this rule counts.';
    return [...range, ...(isWeight ? [1e6] : [])].map((value) => ({ [name]: value }));
  });
}

/** A typed number, or the value of the slider that is wired in, or the most that a Gene may be. */
function numberIn({ nodes }, entry) {
  const { type, inputs } = nodes[entry.from] ?? { inputs: { value: entry } };
  return type === 'gene' ? inputs.high : inputs.value;
}

/** Returns how many agents there were to check, which at some extremes is none. */
function expectSound(simulation, document, label, steps) {
  expect(simulation.update(document).problems, label).toEqual([]);
  simulation.restart();
  simulation.setPlayer([2, 12, 1], [1, 0, 0]);
  simulation.controls.act(DROP_FOOD.name);
  simulation.step(steps);
  expect(simulation.findNonFinite(), label).toBeUndefined();
  const { size, edges } = simulation.settings.world;
  const { ground } = simulation.scene();
  let checked = 0;
  simulation.species.forEach(({ name }, index) => {
    expect(simulation.table(index).floats.every(Number.isFinite), label).toBe(true);
    const agents = agentsOf(simulation, name);
    if (agents.length === 0) return;
    checked += agents.length;
    const { maxSpeed = 8, motion } = document.nodes[name].inputs;
    const fixed = [motion?.from ?? []]
      .flat()
      .map((from) => document.nodes[from.split('.')[0]])
      .find(({ type }) => type === 'constant-speed');
    const limit = numberIn(document, fixed ? (fixed.inputs.speed ?? 6) : maxSpeed);
    expect(most(agents.map(({ v }) => length(v))), label).toBeLessThanOrEqual(limit * 1.0001);
    if (edges === 'open') return;
    // Ground that rises through the ceiling or sinks through the floor takes its agents with it.
    const outside = ({ p }) =>
      Math.max(
        Math.abs(p[0]) - size[0] / 2,
        Math.abs(p[2]) - size[2] / 2,
        ground ? 0 : Math.abs(p[1] - size[1] / 2) - size[1] / 2,
      );
    expect(most(agents.map(outside)), label).toBeLessThanOrEqual(0);
  });
  return checked;
}

/** Laying a floor at each extreme takes seconds. */
const withSliders = [...library.values()].filter(
  (definition) => extremesOf(definition).length > 0 && (IS_LONG || !definition.laysFloor),
);

test.each(withSliders.map(({ type }) => type))(
  '%s stays finite, within the speed limit and in the world at every extreme',
  (type) => {
    const definition = library.get(type);
    const simulation = simulate(exercise(definition));
    const counts = extremesOf(definition).map((inputs) =>
      expectSound(simulation, exercise(definition, inputs), JSON.stringify(inputs), 12),
    );
    expect(most(counts)).toBeGreaterThan(0);
    simulation.dispose();
  },
);

longTest.each(EXAMPLE_NAMES)('the example %s does so too', (name) => {
  const whole = example(name);
  const small = Object.entries(whole.nodes).flatMap(([id, { type, inputs }]) =>
    type === 'species'
      ? [[id, { count: Math.min(numberIn(whole, inputs?.count ?? 40), 40) }]]
      : type === 'terrain'
        ? [[id, { resolution: 17 }]]
        : [],
  );
  const document = changed(whole, Object.fromEntries(small));
  const simulation = simulate(document);
  const counts = [];
  for (const [id, { type, inputs: given }] of Object.entries(document.nodes)) {
    // These bake or plan again for each value, and each has been tried alone above.
    if (['terrain', 'routes'].includes(library.get(type)?.category)) continue;
    for (const inputs of library.has(type) ? extremesOf(library.get(type), given) : []) {
      counts.push(expectSound(simulation, changed(document, { [id]: inputs }), `${id} ${JSON.stringify(inputs)}`, 10));
    }
  }
  expect(most(counts)).toBeGreaterThan(0);
  simulation.dispose();
});
