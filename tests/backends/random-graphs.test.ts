import { expect, test } from 'vitest';
import { expectParity } from '../support/backends';
import { graph, node, seeded, wire } from '../support/graphs';
import { IS_LONG } from '../support/long';

/** Wires maths, reductions and stages at random, over two species, so that every type and rate fits. */
function randomGraph(seed) {
  const random = seeded(seed * 7919 + 13);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const nodes = { me: node('self'), roam: node('wander') };
  const add = (type, inputs) => {
    const id = `n${Object.keys(nodes).length}`;
    nodes[id] = node(type, inputs);
    return id;
  };
  const own = { vectors: ['me.velocity', 'me.heading', 'roam'], numbers: ['me.speed'] };
  const addMaths = ({ vectors, numbers }) => {
    const [a, b, number] = [pick(vectors), pick(vectors), pick(numbers)].map((source) => wire(source));
    pick([
      () => vectors.push(add(pick(['add', 'subtract', 'minimum', 'maximum']), { a, b })),
      () => vectors.push(add('limit', { vector: wire(add('cross', { a, b })), length: 5 })),
      () => vectors.push(add('limit', { vector: wire(add('multiply', { a, b: number })), length: 9 })),
      () => vectors.push(add('mix', { a, b, amount: random() })),
      () => numbers.push(add('length', { vector: a })),
      () => numbers.push(add('ramp', { value: wire(add('dot', { a, b })), start: -9, end: 9 })),
    ])();
  };
  for (let loop = 0; loop < 3; loop++) {
    addMaths(own);
    const species = pick([undefined, wire('birds'), wire('hawks'), 'all']);
    const neighbours = wire(
      add('neighbours', {
        radius: 2 + random() * 6,
        viewAngle: pick([360, 200]),
        nearest: pick([0, 0, 0, 3]),
        species,
      }),
    );
    const each = add('each-neighbour', { neighbours });
    const theirs = add('neighbour-value', { neighbours, value: wire(pick(own.vectors.slice(-2))) });
    const inner = {
      vectors: [`${each}.offset`, `${each}.relativeVelocity`, theirs],
      numbers: [`${each}.distance`, pick(own.numbers)],
    };
    for (let turn = 0; turn < 3; turn++) addMaths(inner);
    const where = wire(add('less-than', { a: wire(`${each}.distance`), b: 3 + random() * 5 }));
    own.vectors.push(add(pick(['mean', 'sum', 'smallest', 'largest']), { value: wire(inner.vectors.at(-1)), where }));
    own.numbers.push(add('count', { neighbours, where }));
  }
  const steering = wire(...own.vectors.slice(-4));
  nodes.birds = node('species', { count: 60 + Math.floor(random() * 60), steering });
  nodes.hawks = node('species', { count: Math.floor(random() * 50), steering, movement: pick(['fly', 'walk']) });
  return graph(nodes, {
    seed,
    world: { size: [24, 12, 18], dimensions: pick([2, 3]), edges: pick(['wrap', 'bounce', 'open']) },
  });
}

test.each(Array.from({ length: IS_LONG ? 16 : 5 }, (_, index) => index + 1))(
  'random graph %i agrees on every back end',
  (seed) => {
    const [birds] = expectParity(randomGraph(seed));
    expect(birds.counted.id.length).toBeGreaterThanOrEqual(60);
  },
);
