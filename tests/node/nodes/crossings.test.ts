import { expect, test } from 'vitest';
import { CROSSINGS, faultIn, isPlanned, leavesHeightsAlone, pairwiseSample, stuckIn } from '../../support/crossings';
import { IS_LONG } from '../../support/long';

const sample = process.env.EVERY_CROSSING ? CROSSINGS : pairwiseSample(1).slice(0, IS_LONG ? undefined : 12);
/** A Level Planner does nothing for fliers, and says so. */
const crossings = sample.filter(({ steering, body }) => steering !== 'level-planner' || body !== 'flies');
const NAME = '$steering, $motion, $obstacle, $edges, $body';

test.each(crossings)(`nobody gets into a solid or the ground: ${NAME}`, (crossing) => {
  expect(faultIn(crossing, 80)).toBeUndefined();
});

test.each(crossings.filter(isPlanned))(`everyone arrives: ${NAME}`, (crossing) => {
  const { stuck, warnings } = stuckIn(crossing, 90);
  // These graphs' Terrain is dry, and a planner for walkers says that it is one. No other warning is an excuse.
  if (crossing.motion === 'swim' && crossing.obstacle === 'terrain') {
    expect(warnings).toContainEqual(expect.stringMatching(/^motion: .*no water/));
    return;
  }
  const expected = leavesHeightsAlone(crossing)
    ? [expect.stringMatching(/^rule: Some of its agents fly.*"fly"\.$/)]
    : [];
  expect({ stuck, warnings }).toEqual({ stuck: [], warnings: expected });
});
