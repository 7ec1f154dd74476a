import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { library } from '../../../nodes';
import { removeNodes } from '../../../src/document/edits';
import { parseDocument } from '../../../src/document/parse';
import { showGoals, tryGoals } from '../../../src/study/goals';
import { planCheck, tryAttempt } from '../../../src/study/lesson-check/attempts';
import { MarkScheme } from '../../../src/study/marking';
import { longTest } from '../../support/long';
import { changed } from '../../support/outcomes';

const COURSE = readdirSync('graphs/lessons')
  .flatMap((file) => (file.endsWith('.json') ? file.slice(0, -5) : []))
  .sort((a, b) => parseInt(a) - parseInt(b));
const lessonOf = (number) => parseDocument(readFileSync(`graphs/lessons/${COURSE[number - 1]}.json`));
const solutionOf = (number) => parseDocument(readFileSync(`graphs/lessons/solutions/${COURSE[number - 1]}.json`));

/** Whether the solution, with other inputs or after an edit, meets each goal. */
function verdicts(number, change) {
  const { rules, goals } = new MarkScheme(lessonOf(number));
  const work = typeof change === 'function' ? change(solutionOf(number)) : changed(solutionOf(number), change);
  return tryGoals(rules.judge(work).document, goals).map(({ isMet }) => isMet);
}

describe.each(COURSE.map((name, at) => [name, at + 1]))('%s', (_, number) => {
  test('opens with a prediction, and leads to the next', () => {
    const { lesson } = new MarkScheme(lessonOf(number));
    expect(lesson.steps[0].choices.length).toBeGreaterThan(1);
    expect(lesson.palette.filter((type) => !library.has(type))).toEqual([]);
    expect(lesson.next).toBe(COURSE[number] && `lessons/${COURSE[number]}`);
  });

  // Each takes seconds.
  const check = number % 3 !== 0 ? longTest : test;
  check('each step meets no goal on arrival, passes its solution, and fails every wrong answer made from that', () => {
    const { attempts, findings } = planCheck(lessonOf(number), solutionOf(number));
    const steps = lessonOf(number).lesson.steps.flatMap(({ goals }, at) => (goals ? `Step ${at + 1}` : []));
    const wrong = attempts.filter(({ kind }) => kind === 'wrong');
    expect(new Set(wrong.map(({ where }) => where))).toEqual(new Set(steps));
    expect([...findings, ...attempts.flatMap(tryAttempt)]).toEqual([]);
  });
});

const weights = (apart, align, gather) => ({
  apart: { weight: apart },
  align: { weight: align },
  gather: { weight: gather },
});
const formula = (expression) => ({ apart: { expression } });
const steeredBy = (nodes, steering) => (work) =>
  changed({ ...work, nodes: { ...work.nodes, ...nodes } }, { birds: { steering: { from: steering } } });

test.each([
  [1, 'a huge weight', { apart: { weight: 1e4 } }],
  [1, 'birds that stand still', { apart: { weight: 0.01 }, birds: { minSpeed: 0, maxSpeed: 0 } }],
  [
    2,
    'Head For beside a token Alignment',
    (work) => steeredBy({ go: { type: 'head-for' } }, ['align', 'go'])(changed(work, { align: { weight: 0.01 } })),
  ],
  [3, 'a huge weight', { gather: { weight: 1000 } }],
  [4, 'Cohesion deleted', (work) => removeNodes(work, ['gather'])],
  [4, 'a token Cohesion', weights(25, 4, 0.01)],
  [4, 'a token Alignment', weights(25, 0.1, 1)],
  [4, 'huge weights', weights(1000, 40, 30)],
  [6, 'the old wire from Mean left in', steeredBy({}, ['middle', 'weigh'])],
  [
    6,
    'the old wire making up the weight',
    (work) => steeredBy({}, ['middle', 'weigh'])(changed(work, { weigh: { b: 2 } })),
  ],
  [6, 'a weight of 0', { weigh: { b: 0 } }],
  [7, 'a token Evade', { escape: { weight: 0.1 } }],
  [9, 'the built-in rule', steeredBy({ given: { type: 'separation' } }, ['given'])],
  [9, 'a sum', formula('8 * sum(-d / length(d)^2, length(d) < 2)')],
  [9, 'no square', formula('8 * mean(-d / length(d), length(d) < 2)')],
  [9, 'a mean that counts the far ones', formula('8 * mean(length(d) < 2 ? -d / length(d)^2 : 0)')],
  [10, 'cubs without meals', { cubs: { when: true, meanWait: 5 } }],
])('lesson %i fails %s', (number, _, change) => expect(verdicts(number, change)).toContain(false));

const needs = (wire) => ({ isMet: false, reason: `It needs a wire from ${wire}` });
const sheep = { from: 'sheep' };

// prettier-ignore
test.each([
  [10, 3, { cubs: { when: true, meanWait: 2 } }, [needs('Ate on Food to When on Offspring')]],
  [10, 3, { cubs: { when: { from: 'hunt.found' } } }, [needs('Ate on Food to When on Offspring')]],
  [10, 3, { wolves: { life: { from: 'ageing' } } }, [needs('Life on Offspring to Life on Wolves')]],
  [10, 2, { hunt: { food: { from: 'wolves' }, eaters: sheep } }, Array(2).fill(needs('Sheep to Food on Food'))],
  [10, 2, { hunt: { eaters: sheep } }, Array(2).fill(needs('Wolves to Eaters on Food'))],
  [9, 2, formula('mean(d)'), [{ isMet: true }, { isMet: true }, { isMet: false }]],
  [9, 3, formula('8 * mean(-d / length(d)^2, length(d) < 2.1)'), [{ reason: expect.stringMatching(/for [12]?\d% of the agents, typically/) }]],
  [9, 3, formula('mean(-d)'), [{ reason: expect.stringMatching(/for [6-9]\d% of the agents, typically by many times/) }]],
  [9, 3, formula('mean(-d'), [{ isMet: false, fault: expect.stringMatching(/^Formula has a fault\. /) }]],
])('lesson %i, step %i, says what is wrong with %j', (number, step, change, expected) => {
  const { rules, lesson } = new MarkScheme(lessonOf(number));
  const { document } = rules.judge(changed(solutionOf(number), change));
  expect(showGoals(document, lesson.steps[step - 1].goals)).toMatchObject(expected);
});

const REASONABLE = {
  1: [
    [3, 16],
    [3.5, 10],
    [4, 8],
    [10, 30],
  ].map(([distance, weight]) => ({ apart: { distance, weight } })),
  2: [
    [6, 5],
    [7, 2],
    [8, 2],
    [12, 1],
    [15, 2],
  ].map(([radius, weight]) => ({ near: { radius }, align: { weight } })),
  3: [
    [8, 1],
    [9, 1],
    [10, 3],
    [12, 5],
    [20, 1],
  ].map(([radius, weight]) => ({ near: { radius }, gather: { weight } })),
  4: [
    weights(12, 2, 1),
    weights(16, 2.5, 1),
    weights(10, 2, 0.5),
    weights(30, 1, 1),
    weights(30, 5, 2),
    weights(1, 1, 0.1),
  ],
  6: [{ weigh: { a: 3, b: { from: 'middle' } } }, { near: { radius: 10 } }],
  7: [
    [10, 1.5, 6, 8],
    [15, 1.5, 6, 8],
    [10, 3, 6, 8],
    [20, 5, 20, 8],
    [10, 1.5, 6, 5],
  ].map(([lookAhead, margin, weight, fear]) => ({
    dodge: { lookAhead, margin, weight },
    escape: { radius: 15, weight: fear },
  })),
  8: [2.9, 3.1, 3.25].map((value) => ({ noise: { value } })),
  9: [
    '-8 * mean(unit(d) / length(d), length(d) <= 2)',
    'r = length(d)\nmean(-8 * d / r / r, r < 2)',
    '8 * mean(-d / dot(d, d), length(d) < 2)',
  ].map(formula),
  10: [4.5, 5, 5.5, 7, 8].map((value) => ({ span: { value } })),
};

longTest.each(Object.keys(REASONABLE))('lesson %s passes other values that a student might choose', (number) => {
  for (const change of REASONABLE[number])
    expect(verdicts(number, change), JSON.stringify(change)).not.toContain(false);
});

/** The collisions end at about 165°. */
function expectViews(angles) {
  for (const viewAngle of angles)
    expect(verdicts(5, { near: { viewAngle } }), `${viewAngle}°`).toEqual([
      viewAngle >= 165,
      viewAngle >= 140 && viewAngle <= 190,
    ]);
}

test('lesson 5 passes only the narrowest views that flock', () => expectViews([160, 170, 220, 360]));

longTest('in lesson 5, no view collides that is wider than one that does not', () =>
  expectViews(Array.from({ length: 65 }, (_, at) => 40 + 5 * at)),
);
