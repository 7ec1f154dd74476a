import { expect, test } from 'vitest';
import { removeNodes, setInput } from '../../../src/document/edits';
import { parseDocument } from '../../../src/document/parse';
import { serialiseDocument } from '../../../src/document/serialise';
import { valuesAcross } from '../../../src/report/sweep-figures';
import { hasPlayedValues, withOwnValues, withRunPlayed } from '../../../src/study/own-values';
import { readSweep, runsOf } from '../../../src/study/sweep';
import { SweepResults } from '../../../src/study/sweep-results';

const vary = [
  { input: 'roam.weight', values: [20, 1, 5] },
  { input: 'birds.movement', values: ['walk', 'fly'] },
  { input: 'birds.count', values: [100, 9] },
];
const sweep = { vary, steps: 1, seeds: 2, firstSeed: 1 };
const mine = {
  flockwright: 1,
  seed: 5,
  nodes: {
    pull: { type: 'parameter', inputs: { value: 3 } },
    roam: { type: 'wander', inputs: { weight: { from: 'pull' } }, unwired: { weight: 7 } },
    birds: { type: 'species', inputs: { count: 12, steering: { from: 'roam' } } },
  },
  sweep,
};
const runs = runsOf(mine, sweep);
const play = (document, at) => withRunPlayed(document, sweep, runs[at], 1);
const saved = (document) => parseDocument(serialiseDocument(document));

test('the values, wires and seed from before the first played run come back, from a saved file too', () => {
  const played = saved(play(play(mine, 0), 7));
  expect(played).toMatchObject({ seed: 2, nodes: { pull: { muted: true }, birds: { inputs: { count: 9 } } } });
  const back = withOwnValues({ ...played, sweep: readSweep(played) });
  expect(saved({ ...back, sweep })).toEqual(mine);
  expect([mine, played, back].map(hasPlayedValues)).toEqual([false, true, false]);
});

test('going back keeps later edits, and leads no wire from a deleted node', () => {
  const back = withOwnValues(removeNodes(setInput(play(mine, 1), 'birds', 'count', 33), ['pull']));
  expect(back.nodes.birds.inputs).toEqual({ count: 33, steering: { from: 'roam' } });
  expect(back.nodes.roam.inputs).toEqual({ weight: 7 });
});

test('numbers rise along each axis, and words stay as they were typed', () => {
  const results = SweepResults.planned(mine, sweep);
  expect(valuesAcross(results)).toEqual([9, 100]);
  expect(results.combinations.map(({ runs: [{ values }] }) => values)).toEqual(
    [1, 5, 20].flatMap((weight) => ['walk', 'fly'].flatMap((way) => [9, 100].map((count) => [weight, way, count]))),
  );
});
