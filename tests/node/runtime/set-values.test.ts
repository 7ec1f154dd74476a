import { expect, test } from 'vitest';
import { defineNode, input, loadFlock } from '../../../src/runtime';
import { graph, node, wire } from '../../support/graphs';
import { changed, example, changedByType, SMALL } from '../../support/outcomes';

test('a value that a game sets runs only the jobs that read it, and builds no node again', async () => {
  const done = [];
  const job = {
    name: 'push',
    *run({ strength }) {
      done.push(`job ${strength}`);
      yield;
      return { table: Float32Array.of(strength, 0, 0, 0) };
    },
  };
  const push = defineNode({
    type: 'push',
    inputs: { strength: input.float(1, { rate: 'constant' }), weight: input.float(1) },
    outputs: { force: 'vec3' },
    build({ strength, weight }, context) {
      done.push('build');
      return { force: context.job(job, { strength }).row(0).xyz.mul(weight) };
    },
  });
  const nodes = {
    first: node('push', { strength: 1 }),
    second: node('push', { strength: 2 }),
    birds: node('species', { count: 1, steering: wire('first', 'second') }),
  };
  const flock = await loadFlock(graph(nodes), { nodes: [push] });
  done.length = 0;
  flock.setInput('first', 'weight', 3);
  flock.step();
  expect(done).toEqual([]);
  flock.setInput('second', 'strength', 5);
  flock.step();
  expect(done).toEqual(['job 5']);
});

test.each(['three-rules', 'five-animals', 'feed-the-birds', 'obstacle-course', 'hawks-and-starlings'])(
  'in %s, setting the numbers comes to the same as loading a file that has them',
  async (name) => {
    const document = changedByType(example(name), SMALL);
    const numbers = Object.entries(document.nodes).flatMap(([id, { inputs = {} }]) =>
      ['weight', 'value', 'maxForce'].flatMap((key) =>
        inputs[key] > 0 && inputs[key] !== true ? [[id, key, inputs[key] * 0.75]] : [],
      ),
    );
    expect(numbers).not.toEqual([]);
    const set = await loadFlock(document);
    const edited = await loadFlock(
      numbers.reduce((each, [id, key, value]) => changed(each, { [id]: { [key]: value } }), document),
    );
    const start = edited.snapshot();
    set.restore({ ...start, document: set.snapshot().document });
    for (const [id, key, value] of numbers) set.setInput(id, key, value);
    for (const flock of [set, edited]) flock.step(5);
    for (const { name: species } of set.species) expect(set.agents(species)).toEqual(edited.agents(species));
  },
);
