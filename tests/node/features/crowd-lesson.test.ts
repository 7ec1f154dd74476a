import { expect, test } from 'vitest';
import { tryGoals } from '../../../src/study/goals';
import { reviewWork } from '../../../src/study/marking/taught';
import { LessonRules } from '../../../src/study/rules';
import { graph, node, wire } from '../../support/graphs';

// Two stand still in a square of 64 m², far from the door.
const GIVEN = {
  start: node('spawn-grid', { corner: [-3, 0, -1], speed: 0 }),
  people: node('species', { count: 2, movement: 'walk', spawn: wire('start') }),
  room: node('density-in'),
  answer: node('formula', { expression: '0 * n', n: wire('room.count') }),
  plot: node('plot', { name: 'space', value: wire('answer') }),
};

function marked(goal, nodes, free = ['answer.expression']) {
  const goals = [{ when: 'at', seconds: 0.2, ...goal }];
  const rules = new LessonRules(graph(GIVEN), { steps: [{ id: 'step', goals }], free });
  const { document, ignored } = rules.judge(graph({ ...GIVEN, ...nodes }));
  return { ignored, value: tryGoals(document, goals)[0].value };
}

const SPACE = { measure: 'space', over: 31 };

test('a formula that students may rewrite takes names of their own, and may drop the lecturer’s', () => {
  const answer = node('formula', { expression: 'area / heads', area: 64, heads: wire('room.count') });
  expect(marked(SPACE, { answer })).toEqual({ ignored: [], value: 32 });
  expect(marked(SPACE, { answer }, []).value).toBe(0);
});

test('a fixed input that the formula still uses is put back', () => {
  const answer = node('formula', { expression: '64 / n', n: 1 });
  expect(marked(SPACE, { answer })).toEqual({ ignored: ['changed answer.n'], value: 32 });
});

test('a student’s own measure cannot stand in for a chart that a goal reads', () => {
  const goals = [{ measure: 'density speed', over: 1, when: 'at', seconds: 0.2 }];
  const rules = new LessonRules(graph(GIVEN), { steps: [{ id: 'step', goals }] });
  const { document } = rules.judge(graph({ ...GIVEN, mine: node('density-in', { name: 'density' }) }));
  expect(document.nodes.mine.inputs.name).toBe('my mine');
});

test('marking notes a wall that a student has unwired', () => {
  const room = (obstacles) =>
    graph({
      wall: node('wall'),
      leaf: node('box', { centre: [0, 0, 20] }),
      walk: node('pedestrian', { obstacles }),
      people: node('species', { count: 2, movement: 'walk', steering: wire('walk') }),
    });
  const start = { ...room(wire('wall', 'leaf')), lesson: { steps: [{ id: 'step', goals: [{ uses: 'pedestrian' }] }] } };
  const remarksOn = (work) => reviewWork(start, work, [{ isMet: true }]).remarks;
  expect(remarksOn(room(wire('leaf', 'wall')))).toEqual([]);
  expect(remarksOn(room(wire('wall')))).toEqual(['Its Box is no longer wired in, so agents pass through it.']);
});
