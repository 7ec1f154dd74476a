import { agentsOf, graph, node, rosterOf, seeded, simulate, wire } from './graphs';

const RADIUS = 0.25;
const WALKER = { movement: 'walk', body: 'walker', size: 1.75, radius: RADIUS, maxSpeed: 2 };

/** What can differ between two crowds that meet in a door. */
export const DOOR_CHOICES = {
  width: [0.65, 0.8, 1, 1.2, 1.6],
  depth: [0.3, 1.5, 4],
  each: [5, 12, 40],
  kinds: [1, 2],
  avoider: ['orca', 'least-effort'],
  guide: ['grid-planner', 'roadmap', 'none'],
  sharesGoal: [false, true],
};

export function randomDoor(seed) {
  const random = seeded(seed * 7919 + 13);
  random();
  const pick = (options) => options[Math.floor(random() * options.length)];
  return { seed, ...Object.fromEntries(Object.entries(DOOR_CHOICES).map(([name, options]) => [name, pick(options)])) };
}

/** A wall along x = 0 with one gap. Even ids start in the west, and each side's goals lie on the other. */
export function doorGraph({ seed, width, depth, each, kinds, avoider, guide, sharesGoal }) {
  const random = seeded(seed + 100);
  const obstacles = wire('north', 'south');
  const half = (side) => node('box', { centre: [0, 1, side * (width / 2 + 10)], size: [depth, 2, 20] });
  const nodes = {
    north: half(-1),
    south: half(1),
    me: node('self'),
    at: node('split', { vector: wire('me.position') }),
  };
  const place = (rank, first, apart) => [first + Math.floor(rank / 7) * apart, ((rank % 7) - 3) * apart];
  const walker = (east, rank) => {
    const [back, across] = place(rank, depth / 2 + 3, 0.8);
    const [far, beside] = sharesGoal ? [depth / 2 + 9, 0] : place(rank, depth / 2 + 7, 1.2);
    return { start: [-east * back, 0, across + random() * 0.2], velocity: [0, 0, 0], goal: [east * far, 0, beside] };
  };
  const crowds = kinds === 1 ? [[1, -1]] : [[1], [-1]];
  crowds.forEach((sides, index) => {
    const walkers = Array.from({ length: each }, (_, rank) => sides.map((east) => walker(east, rank))).flat();
    const id = (name) => `${name}${index}`;
    let goal = wire(`${id('plan')}.waypoint`);
    if (guide === 'none') {
      // With no planner they head for the door, then along it, and then for a place beyond.
      for (const each of walkers) delete each.goal;
      Object.assign(nodes, byHand(id, sides, depth));
      goal = wire(id('aim'));
    } else {
      const grid = guide === 'grid-planner' && { cellSize: 0.1 };
      nodes[id('goal')] = node('goal', { within: 0.5 });
      nodes[id('plan')] = node(guide, { goals: wire(id('goal')), obstacles, speed: 1.33, radius: RADIUS, ...grid });
    }
    if (avoider === 'orca' && guide === 'none') nodes[id('wanted')] = node('walk-to', { goal });
    const velocity = wire(guide === 'none' ? id('wanted') : `${id('plan')}.velocity`);
    nodes[id('go')] = node(avoider, { ...(avoider === 'orca' ? { velocity } : { goal }), obstacles, species: 'all' });
    nodes[id('who')] = node('individuals', { roster: rosterOf(walkers) });
    const own = { steering: wire(id('go')), count: walkers.length, individuals: wire(id('who')) };
    nodes[id('people')] = node('species', { ...WALKER, ...own });
  });
  return graph(nodes, { seed, timeStep: 0.05, world: { dimensions: 2, size: [40, 4, 24], edges: 'bounce' } });
}

function byHand(id, sides, depth) {
  return {
    [id('odd')]: node('modulo', { value: wire('me.id'), divisor: sides.length }),
    [id('isOdd')]: node('greater-than', { a: wire(id('odd')), b: 0.5 }),
    [id('east')]: node('select', { condition: wire(id('isOdd')), yes: -1, no: sides[0] }),
    [id('gone')]: node('multiply', { a: wire('at.x'), b: wire(id('east')) }),
    [id('isIn')]: node('greater-than', { a: wire(id('gone')), b: -depth / 2 }),
    [id('along')]: node('select', { condition: wire(id('isIn')), yes: 12, no: 0.5 - depth / 2 }),
    [id('x')]: node('multiply', { a: wire(id('along')), b: wire(id('east')) }),
    [id('aim')]: node('combine', { x: wire(id('x')) }),
  };
}

/** Runs until everyone is 2 m past the door, or nobody more has got there for `longestJam` seconds. */
export function passDoor(document, depth, longestJam, backend) {
  const simulation = simulate(document, backend);
  const everyone = () => simulation.species.flatMap(({ name }) => agentsOf(simulation, name));
  const sides = everyone().map(({ p }) => Math.sign(p[0]));
  const result = { left: sides.length, seconds: 0, jam: 0 };
  for (let last = 0; result.left > 0 && result.jam < longestJam;) {
    simulation.step(Math.round(1 / simulation.settings.timeStep));
    result.seconds++;
    result.jam = Math.max(result.jam, result.seconds - last);
    const left = everyone().filter(({ p }, at) => -p[0] * sides[at] < depth / 2 + 2).length;
    if (left < result.left) last = result.seconds;
    result.left = Math.min(left, result.left);
  }
  result.simulation = simulation;
  return result;
}
