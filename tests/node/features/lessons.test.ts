import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { library } from '../../../nodes';
import { topicOf } from '../../../src/app/dialogs/topics';
import { removeNodes } from '../../../src/document/edits';
import { readLesson, readProgress, startOf } from '../../../src/document/lesson';
import { parseDocument } from '../../../src/document/parse';
import { GraphError } from '../../../src/document/problems';
import { EditorStore } from '../../../src/editor/store';
import { csvLine } from '../../../src/formats/csv';
import { pageWithGraph, parseGraphFile } from '../../../src/formats/page';
import { describeGoal } from '../../../src/study/goal-text';
import { tryGoals } from '../../../src/study/goals';
import { readHandIn } from '../../../src/study/hand-in';
import { MarkScheme } from '../../../src/study/marking';
import { measureRun } from '../../../src/study/measure-run';
import { documentOfRun, readSweep, runsOf, summarise, variedFrom } from '../../../src/study/sweep';
import { changed } from '../../support/outcomes';

const read = (path) => parseDocument(readFileSync(`graphs/${path}.json`));
const bytesOf = (document) => new TextEncoder().encode(JSON.stringify(document));
const withNodes = (document, nodes) => ({ ...document, nodes: { ...document.nodes, ...nodes } });
const valuesOf = (run) => run.values.join();

describe('a goal', () => {
  // From rest, a steady 2 N on 1 kg gives a speed of 2t.
  const falling = {
    flockwright: 1,
    world: { edges: 'open' },
    nodes: {
      push: { type: 'combine', inputs: { x: 2, y: 0, z: 0 } },
      rest: { type: 'spawn-box', inputs: { speed: 0 } },
      clock: { type: 'time' },
      late: { type: 'greater-than', inputs: { a: { from: 'clock' }, b: 1.05 } },
      bell: { type: 'event', inputs: { name: 'bell', when: { from: 'late' } } },
      loose: { type: 'wander' },
      balls: {
        type: 'species',
        inputs: { count: 3, steering: { from: 'push' }, spawn: { from: 'rest' }, events: { from: 'bell' } },
      },
    },
  };
  const speed = (rest) => ({ measure: 'speed', seconds: 2, ...rest });
  const close = (value) => expect.closeTo(value, 3);

  test.each([
    [speed({ when: 'within', over: 2.9 }), { isMet: true, value: close(3), time: close(1.5) }],
    [speed({ when: 'within', over: 5 }), { isMet: false, value: close(4), time: close(2) }],
    [speed({ when: 'within', ignoreFirst: 1, under: 1 }), { isMet: false, value: close(2), time: close(1) }],
    [speed({ when: 'throughout', over: 1 }), { isMet: false, value: 0, time: 0 }],
    [speed({ when: 'throughout', ignoreFirst: 1, over: 1, under: 4.5 }), { isMet: true, value: close(4) }],
    [speed({ when: 'average', ignoreFirst: 1, over: 2.9, under: 3.1 }), { isMet: true, value: close(3) }],
    [speed({ when: 'at', seconds: 1.26, under: 2.5 }), { isMet: false, value: close(2.52) }],
    [
      { event: 'bell', when: 'at', seconds: 2, over: 2 },
      { isMet: true, value: 3 },
    ],
    [
      { event: 'bel', when: 'at', seconds: 2, under: 1 },
      { isMet: false, fault: expect.stringContaining('"bell"') },
    ],
    [speed({ when: 'at', species: 'birds', under: 9 }), { isMet: false, fault: 'There is no species "birds".' }],
    [{ uses: 'combine' }, { isMet: true }],
    [{ uses: 'wander' }, { isMet: false }],
  ])('%j', (goal, result) => expect(tryGoals(falling, [goal])[0]).toMatchObject(result));

  test('is missed where there is nothing to measure, and where one species of several misses it', () => {
    const goals = [speed({ when: 'at', over: 1 })];
    expect(tryGoals(changed(falling, { balls: { count: 0 } }), goals)[0].isMet).toBe(false);
    const still = { type: 'species', inputs: { count: 1, maxSpeed: 0 } };
    expect(tryGoals(withNodes(falling, { still }), goals)[0]).toMatchObject({ isMet: false, value: 0 });
  });

  test('reads as a sentence', () => {
    const goals = [
      { measure: 'polarisation', over: 0.9, when: 'within', seconds: 20 },
      { measure: 'collisions', under: 1, when: 'throughout', ignoreFirst: 2, seconds: 20 },
    ];
    expect(goals.map((goal) => describeGoal(goal))).toEqual([
      'Polarisation over 0.9 within 20 s',
      'No collisions from 2 s to 20 s',
    ]);
  });
});

describe('marking puts back what is the lecturer’s', () => {
  const start = read('lessons/7-rocks-and-a-hawk');
  const { referee } = start.groups;
  const blind = { ...referee, nodes: { ...referee.nodes, caught: { type: 'event', inputs: { name: 'caught' } } } };

  test.each([
    ['changed the seed', { ...start, seed: 9 }],
    ['changed the time step', { ...start, timeStep: 30 }],
    ['changed the world', { ...start, world: { edges: 'open' } }],
    ['changed Birds.count', changed(start, { birds: { count: 1 } })],
    ['changed Birds.size', changed(start, { birds: { size: 0.001 } })],
    ['changed Birds.life', changed(start, { birds: { life: { from: 'flock' } } })],
    ['changed Hawk.steering', changed(start, { hawk: { steering: { from: 'flock' } } })],
    ['changed Small rock.radius', changed(start, { rock1: { radius: 0 } })],
    ['changed the group "referee"', { ...start, groups: { ...start.groups, referee: blind } }],
    ['deleted Hawk', removeNodes(start, ['hawk'])],
    ['deleted referee', removeNodes(start, ['referee'])],
    ['muted hunt', withNodes(start, { hunt: { ...start.nodes.hunt, muted: true } })],
    ['added Species', withNodes(start, { decoys: { type: 'species' } })],
    ['added Seek', withNodes(start, { away: { type: 'seek' } })],
    ['added "group:referee"', withNodes(start, { second: start.nodes.referee })],
  ])('%s', (note, work) => {
    const progress = { start: work, name: 'Ada' };
    const { document, ignored } = readHandIn(start, bytesOf({ ...work, lesson: { steps: [{}] }, progress }));
    expect(ignored).toContain(note);
    expect(document).toEqual({ ...start, lesson: undefined });
  });

  test('a node outside the palette cannot hide in a group, and a student’s event cannot stand in for the lesson’s', () => {
    const mine = { inputs: [], outputs: [], nodes: { away: { type: 'seek' }, dodge: { type: 'avoid' } } };
    const fake = { type: 'event', inputs: { name: 'caught' } };
    const { document } = readHandIn(
      start,
      bytesOf({ ...withNodes(start, { fake }), groups: { ...start.groups, mine } }),
    );
    expect(Object.keys(document.groups.mine.nodes)).toEqual(['dodge']);
    expect(document.nodes.fake.inputs.name).not.toBe('caught');
  });

  test('and finds no change in a number in quotes, or in the spaces of the title', () => {
    const work = { ...changed(start, { birds: { count: '80' } }), title: start.title.replaceAll(' ', '\u00a0') };
    expect(readHandIn(start, bytesOf(work))).toMatchObject({ ignored: [], otherTitle: undefined });
  });

  test('fixed reaches up the wires, and free makes an exception', () => {
    const lesson = read('lessons/5-field-of-view');
    const work = changed(lesson, { near: { viewAngle: 200, radius: 20 }, align: { weight: 9 } });
    const { document, ignored } = readHandIn(lesson, bytesOf(work));
    expect(ignored.toSorted()).toEqual(['changed align.weight', 'changed near.radius']);
    expect(document.nodes).toEqual(changed(lesson, { near: { viewAngle: 200 } }).nodes);
  });
});

describe('a lesson’s file', () => {
  const withGoal = (goal, rest) => ({ flockwright: 1, nodes: {}, lesson: { steps: [{}, { goals: [goal] }], ...rest } });
  const GOAL = { measure: 'speed', over: '1', seconds: 5 };

  test.each([
    [withGoal({ ...GOAL, undre: 2 }), 'step 2: goal 1: The key "undre" is not known. Did you mean "under"?'],
    [withGoal({ measure: 'speed', seconds: 5 }), 'needs "over", "under" or both'],
    [withGoal({ ...GOAL, under: 0 }), 'Nothing is over 1 and under 0'],
    [withGoal({ ...GOAL, seconds: 1e9 }), 'limit of 1,000,000 steps'],
    [withGoal({ ...GOAL, when: 'always' }), '"when" should be one of'],
    [withGoal(GOAL, { fixed: ['birds'] }), 'names "birds", but the graph has no such node'],
  ])('names its fault: %#', (document, message) => expect(() => new MarkScheme(document)).toThrow(message));

  test('is read or refused with a reason, whatever is in it', () => {
    const keys = ['steps', 'goals', 'measure', 'over', 'seconds', 'when', 'palette', 'id', 'answers', 'start', 'vary'];
    const { json } = fc.letrec((tie) => ({
      json: fc.oneof(
        { maxDepth: 5 },
        fc.jsonValue({ maxDepth: 0 }),
        fc.array(tie('json'), { maxLength: 2 }),
        fc.dictionary(fc.constantFrom(...keys), tie('json'), { maxKeys: 4 }),
      ),
    }));
    const isSound = (value) =>
      [readLesson, readProgress, startOf, readSweep].every((reader) => {
        try {
          reader({ flockwright: 1, nodes: {}, lesson: value, progress: value, sweep: value });
          return true;
        } catch (error) {
          return error instanceof GraphError;
        }
      });
    fc.assert(fc.property(json, isSound), { seed: 1, numRuns: 300 });
  });

  test('keeps answers through undo and redo', () => {
    const store = new EditorStore(library, withGoal(GOAL));
    store.edit((document) => ({ ...document, seed: 2 }));
    store.amend({ progress: { name: 'Ada' } });
    store.undo();
    expect([store.document.value.seed, readProgress(store.document.value).name]).toEqual([undefined, 'Ada']);
    expect(store.canUndo.value).toBe(false);
  });
});

test('a sweep lists its runs in order, reads ranges and vectors, and is bounded', () => {
  const graph = read('obstacle-course');
  const vary = [
    variedFrom(graph, 'flock.cohesion', '0:0.3:0.1'),
    variedFrom(graph, 'ball1.centre', '[0,1,2], [3,4,5]'),
  ];
  expect(JSON.stringify(vary.map(({ values }) => values))).toBe('[[0,0.1,0.2,0.3],[[0,1,2],[3,4,5]]]');
  const listed = (rest) =>
    runsOf(graph, { vary, steps: 1, seeds: 2, ...rest }).map((run) => `${valuesOf(run)}/${run.seed}`);
  expect(listed().slice(0, 5)).toEqual(['0,0,1,2/1', '0,0,1,2/2', '0,3,4,5/1', '0,3,4,5/2', '0.1,0,1,2/1']);
  expect(listed({ oneAtATime: true, seeds: 1, firstSeed: 7 }).join(' ')).toBe(
    '0,0,1,2/7 0.1,0,1,2/7 0.2,0,1,2/7 0.3,0,1,2/7 0,3,4,5/7',
  );
  expect(() => listed({ seeds: 20_000 })).toThrow('limit of 100,000 runs');
  expect(() => variedFrom(graph, 'flock.cohesion', '0:1e12:1')).toThrow('limit');
  expect(summarise([2, 4, 4, 4, 5, 5, 7, 9, NaN])).toEqual({ mean: 5, spread: Math.sqrt(32 / 7) });
});

test('the classic exercise shows what the manual says of each rule', () => {
  const graph = read('two-flocks');
  const sweep = { ...readSweep(graph), seeds: 1 };
  const runs = new Map(runsOf(graph, sweep).map((run) => [valuesOf(run), run]));
  expect(runs.size).toBe(8);
  const [none, aligned, spaced, crushed] = ['1,1,1', '12,1,1', '12,12,1', '12,12,12'].map((weights) =>
    Object.fromEntries(measureRun(documentOfRun(graph, sweep, runs.get(weights)), sweep.steps, sweep.average).values),
  );
  expect(aligned.polarisation).toBeGreaterThan(none.polarisation + 0.2);
  expect(spaced.nearestNeighbour).toBeGreaterThan(1.5 * aligned.nearestNeighbour);
  expect(spaced.collisions).toBeLessThan(aligned.collisions / 3);
  expect(crushed.collisions).toBeGreaterThan(100);
});

test('a cell that a spreadsheet would run stays text, and numbers stay numbers', () => {
  expect(csvLine(['=1+1', ' @a', '-2', -2, 'a;=b', 'say "hi"', NaN])).toBe(
    `"'=1+1","' @a","'-2",-2,"a;=b","say ""hi""",\n`,
  );
});

test('a page holds one graph, whatever its text', () => {
  const page = '<!doctype html><head></head><body><script>"</head>"</script></body>';
  const graph = { flockwright: 1, title: '</script></head><!-- $& ', nodes: {} };
  const twice = pageWithGraph(pageWithGraph(page, 'a', '{}'), 'b', JSON.stringify(graph));
  expect(twice.match(/<\/script>/g)).toHaveLength(2);
  expect(parseGraphFile(new TextEncoder().encode(twice))).toEqual(graph);
});

test('the gallery files an example by its topic, or else by its nodes', () => {
  const names = [
    'three-rules',
    'nine-columns',
    'vicsek',
    'sheep-and-dog',
    'maze',
    'room-and-door',
    'lessons/1-separation',
  ];
  expect(names.map((name) => topicOf(name, read(name), library))).toEqual([
    'Flocks',
    'Flocks',
    'Published models',
    'Games',
    'Routes',
    'Crowds',
    'Lessons',
  ]);
  const hill = { nodes: { hill: { type: 'mountain' }, ground: { type: 'terrain' } } };
  expect(topicOf('hill', hill, library)).toBe('Land');
});
