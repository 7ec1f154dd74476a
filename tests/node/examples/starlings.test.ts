import { expect, test } from 'vitest';
import { checkShape, checkWave } from '../../../conformance/parts/starlings';
import { longTest } from '../../support/long';
import { changed, example } from '../../support/outcomes';

const small = (changes = {}) => ({
  ...changed(example('starlings-over-rome'), {
    starlings: { count: 500 },
    start: { radius: 8 },
    land: { resolution: 65 },
    ...changes,
  }),
  seed: 1,
});
const missed = (checks) => checks.filter(({ passed }) => !passed).map(({ report }) => report);

test('a ball of starlings spreads into a level sheet, and only if they want room for their wings', () => {
  // A falcon would scatter so small a flock.
  const shapeOf = (document) => missed(checkShape(changed(document, { threats: { radius: 0 } }), 10, 24)).join();
  expect(shapeOf(small())).not.toMatch(/flatness|levelness|polarisation/);
  expect(shapeOf(small({ wingRoom: { value: 0 }, wings: { ahead: 0 } }))).toMatch(/flatness 1\./);
});

test('a wave travels outwards from the first bird that sees the falcon', () => {
  expect(missed([checkWave(small({ strikes: { value: 8 } }))])).toEqual([]);
});

longTest('the whole flock has the figures of Rome', { timeout: 300_000 }, () => {
  expect(missed(checkShape({ ...example('starlings-over-rome'), seed: 4 }, 20, 120))).toEqual([]);
});
