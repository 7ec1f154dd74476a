import { describe, expect, test } from 'vitest';
import { agentsOf, distance, graph, node, rosterOf, simulate, wire } from '../../support/graphs';
import { least } from '../../support/outcomes';

const PERSON = { radius: 0.25, speed: 1.3 };
/** Each is one body, the party that it meets head on, and how many are in that. */
const MEETINGS = {
  'a ship and a person': [{ radius: 5, speed: 1.3 }, PERSON, 1],
  'a sprinter and a person': [{ radius: 0.25, speed: 20 }, PERSON, 1],
  'two lorries': [{ radius: 3, speed: 10 }, { radius: 3, speed: 10 }, 1],
  'a cart and an ant': [{ radius: 2, speed: 1 }, { radius: 0.02, speed: 0.1 }, 1],
  'a ship and thirty people': [{ radius: 8, speed: 2 }, PERSON, 30],
  'a car and thirty people': [{ radius: 1.5, speed: 15 }, PERSON, 30],
};

const walker = ({ speed }, x, z) => ({
  start: [x, 0, z],
  velocity: [0, 0, 0],
  goal: [-Math.sign(x) * speed * 200, 0, z],
  speed,
  maxSpeed: speed * 1.3,
});

const speciesOf = (who, count, { radius, speed }, more) =>
  node('species', {
    steering: wire('go'),
    individuals: wire(who),
    count,
    size: 1,
    radius,
    maxSpeed: speed * 1.3,
    ...more,
  });

const twoSpecies = (steering) => (one, each, party, alone) => ({
  party: node('individuals', { roster: rosterOf(party) }),
  alone: node('individuals', { roster: { 0: alone } }),
  straight: node('set-velocity', { velocity: wire('want') }),
  many: speciesOf('party', party.length, each),
  one: speciesOf('alone', 1, one, { steering: wire(steering) }),
});

/** The ways in which a graph can say that bodies differ. The single body comes last. */
const GRAPHS = {
  'of two species': twoSpecies('go'),
  'of two species, one of which avoids nobody': twoSpecies('straight'),
  'of one species, by its roster': (one, each, party, alone) => ({
    who: node('individuals', { roster: rosterOf([...party, { ...alone, size: one.radius / each.radius }]) }),
    all: speciesOf('who', party.length + 1, each),
  }),
  'of one species, by a wire': (one, each, party, alone) => ({
    who: node('individuals', { roster: rosterOf([...party, alone]) }),
    me: node('self'),
    isLast: node('greater-than', { a: wire('me.id'), b: party.length - 0.5 }),
    radius: node('select', { condition: wire('isLast'), yes: one.radius, no: each.radius }),
    all: speciesOf('who', party.length + 1, each, { radius: wire('radius') }),
  }),
};

describe.each(Object.keys(GRAPHS))('at the default range, bodies %s', (way) => {
  test.each(Object.keys(MEETINGS))('pass without touching: %s', (name) => {
    const [one, each, count] = MEETINGS[name];
    const radii = one.radius + each.radius;
    const secondsToMeet = (radii * 4) / (one.speed + each.speed) + 8;
    const party = Array.from({ length: count }, (_, at) => {
      const across = count > 1 ? (at % 6) - 2.4 : 0.05;
      return walker(each, -secondsToMeet * each.speed - Math.floor(at / 6), across * each.radius * 4);
    });
    const nodes = {
      want: node('walk-to'),
      go: node('orca', { velocity: wire('want'), species: 'all' }),
      ...GRAPHS[way](one, each, party, walker(one, secondsToMeet * one.speed, 0)),
    };
    const simulation = simulate(graph(nodes, { timeStep: 0.05, world: { dimensions: 2, edges: 'open' } }));
    let gap = Infinity;
    let hasPassed = false;
    while (!hasPassed && simulation.time < secondsToMeet * 5) {
      simulation.step();
      const everyone = simulation.species.flatMap((species) => agentsOf(simulation, species.name));
      const body = everyone.pop();
      gap = Math.min(gap, least(everyone.map(({ p }) => distance(p, body.p))) - radii);
      hasPassed = everyone.every(({ p }) => p[0] > body.p[0]);
    }
    expect(gap).toBeGreaterThan(-0.05 * each.radius);
    expect(hasPassed).toBe(true);
  });
});
