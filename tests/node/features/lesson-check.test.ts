import { expect, test } from 'vitest';
import { graphOfStep, graphsWithStep } from '../../../src/document/step-graphs';
import { checkLesson, planCheck } from '../../../src/study/lesson-check/attempts';

const node = (type, inputs = {}) => ({ type, inputs });
const birds = (...from) => node('species', { count: 16, maxSpeed: 4, ...(from.length > 0 && { steering: { from } }) });
const start = {
  flockwright: 1,
  world: { dimensions: 2, size: [20, 10, 20] },
  nodes: { near: node('neighbours', { radius: 6 }), birds: birds() },
};
const parts = {
  each: node('each-neighbour', { neighbours: { from: 'near' } }),
  mean: node('mean', { value: { from: 'each.offset' } }),
};
const plain = { ...parts, birds: birds('mean') };
const weighed = { ...parts, weigh: node('multiply', { a: { from: 'mean' }, b: 3 }), birds: birds('weigh') };
const handIn = (graphs = { each: { nodes: plain } }, nodes = weighed) => ({
  ...start,
  nodes: { ...start.nodes, ...nodes },
  progress: { graphs },
});
const lessonOf = (first, second, more = {}) => {
  const briefly = (goals) => goals.map((goal) => ({ seconds: 0.2, ...goal }));
  const steps = [
    { id: 'read' },
    { id: 'each', goals: briefly(first) },
    { id: 'weight', goals: briefly(second), ...more },
  ];
  return { ...start, lesson: { steps, palette: ['each-neighbour', 'mean', 'multiply'] } };
};
const cohesion = (weight) => ({ sameAs: node('cohesion', { neighbours: { from: 'near' }, weight }) });
const sound = lessonOf([{ ...cohesion(1), anyWeight: true }], [cohesion(3)]);
const lines = (lesson, solution = handIn()) =>
  checkLesson(lesson, solution).map(({ severity, where, message }) => `${severity} ${where}: ${message}`);
const tried = (lesson, solution = handIn()) =>
  planCheck(lesson, solution).attempts.flatMap(({ kind, where, name }) =>
    kind === 'solution' ? [] : `${where}: ${name}`,
  );

const UNWIRED = 'note Step 2: It also passes with no wire from Neighbours to Neighbours on Each Neighbour.';

test('a sound lesson fails every wrong answer', () => {
  expect(tried(sound)).toEqual([
    'Step 2: the starting graph',
    ...['removed', 'muted', 'zeroed'].map((how) => `Step 2: Each Neighbour ${how}`),
    ...['removed', 'muted', 'zeroed', 'wired twice'].map((how) => `Step 2: Mean ${how}`),
    'Step 2: no wire from Mean to Steering on Species',
    'Step 2: no wire from Neighbours to Neighbours on Each Neighbour',
    'Step 2: no wire from Offset on Each Neighbour to Value on Mean',
    'Step 3: the solution of step 2',
    ...['removed', 'muted', 'zeroed', 'wired twice'].map((how) => `Step 3: Multiply ${how}`),
    'Step 3: no wire from Multiply to Steering on Species',
    'Step 3: no wire from Mean to A on Multiply',
  ]);
  expect(lines(sound)).toEqual([]);
});

test('a loose lesson is told each wrong answer that passes, and each goal that is met on arrival', () => {
  const moving = { measure: 'speed', over: -1 };
  expect(lines(lessonOf([{ uses: 'mean' }, moving], [moving]))).toEqual([
    expect.stringMatching(/^note Step 2: The starting graph already meets “Speed over -1/),
    'fault Step 2: A wrong answer passes: Mean wired twice.',
    UNWIRED,
    'fault Step 3: There is nothing to do: the solution of step 2 already meets every goal.',
    'fault Step 3: A wrong answer passes: Multiply wired twice.',
  ]);
});

test('a solution that misses a goal, cannot run or lacks what is taught is a fault', () => {
  const lesson = lessonOf([{ uses: 'mean', most: 1 }], [cohesion(6)], { teaches: ['unit'] });
  expect(lines(lesson)).toEqual([
    UNWIRED,
    'fault Step 3: The solution misses “The steering gives the same force as Cohesion of weight 6” (It is 0.5 times that force).',
    'fault Step 3: It teaches "unit", but the solution has no such node.',
  ]);
  expect(lines(sound, handIn(undefined, { ...parts, birds: birds('each.offset') }))).toContainEqual(
    expect.stringMatching(/^fault Step 3: The solution cannot run/),
  );
});

test('each fault has its remedy, and an open palette is warned of', () => {
  const moving = { measure: 'speed', over: -1 };
  const loose = lessonOf([moving], [cohesion(6)], { teaches: ['unit'] });
  const findings = checkLesson({ ...loose, lesson: { steps: loose.lesson.steps } }, handIn());
  const remedyFor = (words) => findings.find(({ message }) => message.includes(words)).remedy;
  expect(findings.filter(({ severity, remedy }) => severity === 'fault' && !remedy)).toEqual([]);
  expect(remedyFor('Mean wired twice')).toMatch(/“Uses the node” goal for Mean, with “Wired in only once”/);
  expect(remedyFor('Mean muted')).toContain('“Uses the node” goal for Mean');
  expect(remedyFor('solution misses')).toContain('Loosen');
  expect(remedyFor('palette is open')).toContain('Offer only some nodes');
});

test('steps with no solution of their own share the finished graph', () => {
  expect(tried(sound, handIn({}))).toContain('Steps 2 and 3: Multiply muted');
  expect(planCheck(sound, handIn({})).findings).toMatchObject([{ severity: 'note', where: 'Steps 2 and 3' }]);
});

test('a step that only tunes teaches every rule that is not fixed', () => {
  const nodes = { a: node('alignment'), c: node('cohesion'), w: node('wander'), birds: birds('a', 'c', 'w') };
  const lesson = {
    ...start,
    nodes,
    lesson: { fixed: ['w'], steps: [{ goals: [{ measure: 'speed', over: 1, seconds: 1 }] }] },
  };
  const names = tried(lesson, { ...start, nodes: { ...nodes, a: node('alignment', { weight: 9 }) } });
  expect(names.filter((name) => /removed|Wander/.test(name))).toEqual([
    'Step 1: Alignment removed',
    'Step 1: Cohesion removed',
    'Step 1: Wander unwired',
    'Step 1: Wander wired twice',
  ]);
});

test('a hand-in keeps only what a step changed, and gives its graph back', () => {
  const nodes = { birds: { ...start.nodes.birds, position: [5, 5] }, mean: parts.mean };
  const graphs = JSON.parse(JSON.stringify(graphsWithStep({ ...start, nodes, progress: { start } }, 'each')));
  expect(graphs).toEqual({ each: { nodes: { near: null, mean: parts.mean } } });
  expect(graphOfStep({ ...start, progress: { graphs } }, 'each', start).nodes).toEqual({
    birds: start.nodes.birds,
    mean: parts.mean,
  });
  expect(() => graphOfStep({ ...start, progress: { graphs: { each: { nodes: { a: 5 } } } } }, 'each', start)).toThrow(
    '"each", under "progress", is damaged',
  );
});
