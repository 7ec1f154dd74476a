import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import released from '../../samples/released-runs.json';
import { simulate } from '../../support/graphs';
import { changed, changedByType, example, EXAMPLE_NAMES, SMALL, worstFlip } from '../../support/outcomes';
import { SEEDS } from '../../support/seeds';
import { longTest } from '../../support/long';

test('every example has a frozen run, and every frozen run an example', () => {
  expect(EXAMPLE_NAMES.toSorted()).toEqual(Object.keys(released).sort());
});

describe.each(EXAMPLE_NAMES)('%s', (name) => {
  const document = example(name);

  test('has a title and a description', () => {
    expect(document.title).toMatch(/\w/);
    expect(document.description).toMatch(/\w/);
  });

  test('has no problems, and gives the ids, positions and velocities of its frozen run after 200 steps', () => {
    const simulation = simulate(document);
    expect(simulation.problems).toEqual([]);
    simulation.step(200);
    const hash = createHash('sha256');
    for (const index of simulation.species.keys()) {
      const { ids, positions, velocities } = simulation.agents(index);
      hash.update(ids).update(positions).update(velocities);
    }
    simulation.dispose();
    expect(hash.digest('hex').slice(0, 16)).toBe(released[name]);
  });

  longTest('40 settled agents with no noise do not flip left and right', () => {
    // Follow Trail zigzags by design.
    const quiet = {
      wander: () => ({ weight: 0 }),
      flock: () => ({ wander: 0 }),
      'follow-trail': () => ({ turnRate: 0 }),
    };
    const noise = { vicsek: { noise: { value: 0 } }, couzin: { error: { b: 0 } } }[name] ?? {};
    // The claim is the same for every example, so they share the seeds out.
    const seed = SEEDS[EXAMPLE_NAMES.indexOf(name) % SEEDS.length];
    const simulation = simulate({ ...changed(changedByType(document, { ...SMALL, ...quiet }), noise), seed });
    simulation.step(1000);
    // Jostling gives up to 2°. Models that simply faced their velocity would flip by 6° to 180° in six examples.
    expect(worstFlip(simulation, 100)).toBeLessThan(4);
  });
});
