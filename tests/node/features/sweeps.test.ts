import { describe, expect, test } from 'vitest';
import { inputNamed } from '../../../src/study/setting';
import { documentOfRun, variedFrom } from '../../../src/study/sweep';
import { SweepResults } from '../../../src/study/sweep-results';
import { describeValueList, readValueList } from '../../../src/study/value-list';

const GRAPH = {
  flockwright: 1,
  nodes: {
    pull: { type: 'parameter', inputs: { value: 2 } },
    near: { type: 'neighbours' },
    ball: { type: 'sphere' },
    align: { type: 'alignment', inputs: { neighbours: { from: 'near' }, weight: { from: 'pull' } } },
    birds: { type: 'species', inputs: { count: 10, steering: { from: ['align'] } } },
  },
};
const read = (text, input = 'align.weight') => readValueList(inputNamed(GRAPH, input), text);

describe('the values of a sweep', () => {
  test.each([
    ['1, 2, 4', [1, 2, 4]],
    ['1,2,4', [1, 2, 4]],
    ['0.5,1', [0.5, 1]],
    [' 1 , 2 ,4, ', [1, 2, 4]],
    ['1 2 4', [1, 2, 4]],
    ['1,2,3, 4', [1, 2, 3, 4]],
    ['0,5, 1,5', [0.5, 1.5]],
    ['0,1, 0,2, 0,3', [0.1, 0.2, 0.3]],
    ['0,5, 1, 2', [0.5, 1, 2]],
    ['0,5; 1,5', [0.5, 1.5]],
    ['0,5;1,5;', [0.5, 1.5]],
    ['0,5 1,5', [0.5, 1.5]],
    ['1,2; 3,4', [1.2, 3.4]],
    ['0,05', [0.05]],
    ['0,5\r\n1\r\n1,5\r\n', [0.5, 1, 1.5]],
    ['0.5\t1\t2', [0.5, 1, 2]],
    ['−1, −0.5, –2, 1e−3', [-1, -0.5, -2, 0.001]],
    ['−1:1:1', [-1, 0, 1]],
    ['-0.3:0.1:0.1', [-0.3, -0.2, -0.1, 0, 0.1]],
    ['0 : 1 : 0,5', [0, 0.5, 1]],
    ['4:0:-2, 10', [4, 2, 0, 10]],
    ['90%, 7 %', [0.9, 0.07]],
    ['１，２，３', [1, 2, 3]],
    ['[1, 2, 4, 8]', [1, 2, 4, 8]],
    ['2 m, 4m', [2, 4], 'near.radius'],
    ['90°; 180°', [90, 180], 'near.viewAngle'],
    ['10,20', [10, 20], 'birds.count'],
    ['100,200,300', [100, 200, 300], 'birds.count'],
    ['100 200 300', [100, 200, 300], 'birds.count'],
    ['1,000, 2,000', [1000, 2000], 'birds.count'],
    ['500; 1.000', [500, 1000], 'birds.count'],
    ['1\u202f000', [1000], 'birds.count'],
    ['500, 1 500', [500, 1500], 'birds.count'],
    ['arrow; Bird', ['arrow', 'bird'], 'birds.body'],
    ['[0,5,0], (1; 2,5; −3)', '[[0,5,0],[1,2.5,-3]]', 'ball.centre'],
    ['0\t5\t0\n1\t2,5\t3', '[[0,5,0],[1,2.5,3]]', 'ball.centre'],
    ['1, [0, 0, 0]', '[1,[0,0,0]]', 'pull.value'],
  ])('%j is read as %j', (text, values, input = 'align.weight') => {
    expect(read(text, input).values).toEqual(typeof values === 'string' ? JSON.parse(values) : values);
  });

  test.each([
    ['1, 2, x', '"x" is not a number'],
    ['weight\n1\n2', '"weight" is not a number'],
    ['1,5', 'could mean 1.5 or 1; 5'],
    ['1,2, 4', 'could mean 1.2; 4 or 1; 2; 4'],
    ['1,200.5', 'could mean'],
    ['0,5,1,5', 'The value 5 is there twice'],
    ['1, 2, 1.0', 'twice'],
    ['0:2:1, 2', 'twice'],
    ['1,250; 2', 'decimals or thousands'],
    ['1-5', 'FROM:TO:STEP'],
    ['1..5', 'FROM:TO:STEP'],
    ['1 to 5', 'FROM:TO:STEP'],
    ['0:10', 'FROM:TO:STEP'],
    ['0:0.5:2', 'The step comes last'],
    ['0:1:0', 'do not lead'],
    ['0:1e9:1', 'limit'],
    ['10²', 'not a number'],
    [' ', 'at least one'],
    ['90%', 'is in m', 'near.radius'],
    ['2 cm', 'not a number', 'near.radius'],
    ['1,500', 'could mean', 'birds.count'],
    ['2.5', 'whole number', 'birds.count'],
    ['1 000 2 000', 'part of a number', 'birds.count'],
    ['[1, 2]', 'no vector', 'ball.centre'],
  ])('%j is refused', (text, reason, input = 'align.weight') => {
    expect(() => read(text, input)).toThrow(reason);
  });

  test('the reading says what was not plain', () => {
    expect(describeValueList(read('0,5, 1,5').values, 'm')).toBe('2 values in m: 0.5; 1.5');
    expect(['1, 2', '0,5, 1,5', '0:10:3', '5%'].map((text) => read(text).notes.join())).toEqual([
      '',
      expect.stringContaining('decimal commas'),
      expect.stringContaining('end at 9'),
      expect.stringContaining('100%'),
    ]);
  });

  test('on the command line every comma still parts two', () => {
    expect(variedFrom(GRAPH, 'align.weight', '0,5, 1,7').values).toEqual([0, 5, 1, 7]);
  });
});

test('kept results come back whole, and know which graphs they are true of', () => {
  const sweep = { vary: [{ input: 'align.weight', values: [1, 3] }], steps: 5, seeds: 2 };
  const made = SweepResults.planned(GRAPH, sweep);
  for (const run of made.runs.slice(1))
    made.add(run, new Map(Object.entries({ speed: run.index, nearestNeighbour: NaN })));
  const kept = new SweepResults(structuredClone(made.kept()));
  expect(kept.runTable()).toEqual([
    ['align.weight', 'seed', 'speed', 'nearestNeighbour'],
    [1, 2, 1, NaN],
    [3, 1, 2, NaN],
    [3, 2, 3, NaN],
  ]);

  const withNode = (id, change) => ({ ...GRAPH, nodes: { ...GRAPH.nodes, [id]: { ...GRAPH.nodes[id], ...change } } });
  const same = [
    JSON.parse(JSON.stringify(GRAPH)),
    { ...GRAPH, title: 'Renamed', timeStep: 0.02, progress: { name: 'Ada' } },
    withNode('near', { position: [5, 5], folded: true }),
    documentOfRun(GRAPH, sweep, kept.runs[3]),
  ];
  const other = [
    { ...GRAPH, timeStep: 0.01 },
    { ...GRAPH, world: { edges: 'bounce' } },
    withNode('near', { inputs: { radius: 9 } }),
    withNode('align', { muted: true }),
    { ...GRAPH, nodes: { birds: { type: 'species' } } },
  ];
  expect([...same, ...other].map((graph) => kept.describes(graph))).toEqual([
    ...same.map(() => true),
    ...other.map(() => false),
  ]);
  const setUps = [sweep, { ...sweep, firstSeed: 1, average: 0 }, { ...sweep, steps: 6 }, { ...sweep, firstSeed: 2 }];
  expect(setUps.map((setUp) => kept.follows(setUp, GRAPH))).toEqual([true, true, false, false]);
});
