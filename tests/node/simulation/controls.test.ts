import { expect, test } from 'vitest';
import { DROP_FOOD } from '../../../nodes/shared/agents/drop-food';
import { simulate, threeRules } from '../../support/graphs';
import { example } from '../../support/outcomes';

test('the player on foot moves with the steps, and goes back with a snapshot', () => {
  const simulation = simulate(threeRules({ birds: { count: 2 } }));
  const { controls } = simulation;
  controls.setWalking(0);
  controls.setKey('w', true);
  simulation.step(10);
  const snapshot = structuredClone(simulation.snapshot());
  const then = controls.values.playerPosition;
  simulation.step(10);
  const later = controls.values.playerPosition;
  expect(later[2]).toBeLessThan(then[2] - 0.1);
  simulation.restore(snapshot);
  expect(controls.values.playerPosition).toEqual(then);
  simulation.step(10);
  expect(controls.values.playerPosition).toEqual(later);
});

test('an action is done once after going back to before an earlier one', () => {
  const simulation = simulate(example('feed-the-birds'));
  const { controls } = simulation;
  simulation.setPlayer([0, 0, 0]);
  const snapshot = simulation.snapshot();
  for (const _ of [0, 1]) {
    simulation.restore(snapshot);
    controls.act(DROP_FOOD.name);
    simulation.step(3);
    expect(controls.actionCounts).toEqual({ [DROP_FOOD.name]: 1 });
  }
});

test('an action with no player in the world is dropped, not kept for later', () => {
  const simulation = simulate(example('feed-the-birds'));
  simulation.controls.act(DROP_FOOD.name);
  simulation.setPlayer([0, 0, 0]);
  simulation.step();
  expect(simulation.controls.actionCounts).toEqual({});
});

test('a run that follows another does each of its actions once, though it takes more steps', () => {
  const [leader, follower] = [0, 1].map(() => simulate(example('feed-the-birds')));
  leader.setPlayer([0, 0, 0]);
  leader.controls.act(DROP_FOOD.name);
  leader.controls.act(DROP_FOOD.name);
  for (let step = 0; step < 4; step++) {
    for (const _ of [0, 1, 2]) {
      follower.controls.follow(leader.controls);
      follower.step();
    }
    leader.step();
  }
  expect(follower.controls.actionCounts).toEqual({ [DROP_FOOD.name]: 2 });
});
