import { graph, node, wire } from './graphs';

const SOURCES = {
  neighbours: 'near',
  obstacle: ['ball', 'post', 'wall'],
  path: 'route',
  spawn: 'start',
  feature: 'hill',
  terrain: 'land',
  mover: 'closest',
  region: 'area',
  streets: ['lattice', 'rings'],
  goal: 'there',
  zone: 'keepOut',
  field: 'scent',
  shape: 'shell',
  transition: ['tire', 'wake'],
};

/**
 * A small flock that depends on every output of a node, whose inputs differ by agent where they may.
 * It is built from the node's definition alone, so a new node is tested without anyone remembering to.
 */
export function exercise(definition, literals = {}) {
  const nodes = {
    me: node('self'),
    near: node('neighbours', { radius: 7 }),
    each: node('each-neighbour', { neighbours: wire('near') }),
    closest: node('nearest', { neighbours: wire('near') }),
    crowded: node('greater-than', { a: wire('near.count'), b: 9 }),
    place: node('split', { vector: wire('me.position') }),
    east: node('greater-than', { a: wire('place.x') }),
    tire: node('transition', { when: wire('crowded'), after: 0 }),
    wake: node('transition', { from: 'eat', to: 'rest', when: wire('east'), after: 0.2 }),
    ball: node('sphere'),
    post: node('column', { base: [9, 0, 9] }),
    wall: node('box', { centre: [-9, 8, 3] }),
    route: node('path'),
    start: node('spawn-box', { size: [30, 20, 30] }),
    hill: node('mountain'),
    area: node('region'),
  };
  if ('goals' in definition.inputs) {
    Object.assign(nodes, {
      there: node('goal', { position: [18, 20, 3], spread: 3 }),
      keepOut: node('zone'),
    });
  }
  if (Object.values(definition.inputs).some(({ type }) => type === 'shape'))
    nodes.shell = node('shape-surface', { objects: wire('ball') });
  if ('streets' in definition.inputs)
    Object.assign(nodes, {
      lattice: node('grid-streets', { turn: 20 }),
      rings: node('radial-streets', { centre: [8, 0, 5] }),
    });
  if (definition.category === 'fields' && 'field' in definition.inputs)
    Object.assign(nodes, {
      patches: node('noise', { size: 6 }),
      scent: node('field', { start: wire('patches'), spread: 9, decay: 0.3, regrowth: 0.5, resolution: 37 }),
      smell: node('read-field', { field: wire('scent') }),
    });
  const steering = nodes.smell ? ['smell.gradient'] : [];
  const spawn = ['start'];
  const features = ['hill'];
  const motion = [];
  const species = {};
  const add = (type, inputs) => {
    const id = `helper${Object.keys(nodes).length}`;
    nodes[id] = node(type, inputs);
    return id;
  };

  const inputs = {};
  for (const [name, spec] of Object.entries(definition.inputs)) {
    const isFree = spec.rate === undefined && spec.range === undefined && spec.min === undefined && !spec.isPlace;
    const isEven = Object.keys(inputs).length % 2 === 0;
    if (name in literals) continue;
    if (spec.type in SOURCES) inputs[name] = wire(...[SOURCES[spec.type]].flat());
    else if (name === 'where') continue;
    // A velocity's parts pass through zero, where a negative power rightly overflows.
    else if (name === 'base' && literals.exponent < 0) inputs[name] = wire('place.z');
    else if (name === 'value' && 'where' in definition.inputs && spec.rate !== 'agent')
      inputs[name] = wire('each.offset');
    else if (spec.type === 'vec3' && spec.many) inputs[name] = wire(add('avoid-agents'), 'me.velocity', 'me.position');
    else if (spec.type === 'any' || (isFree && (spec.type === 'number' || spec.type === 'vec3'))) {
      inputs[name] = wire(isEven ? 'me.velocity' : 'me.position');
    } else if (spec.type === 'number' && spec.rate === 'agent') inputs[name] = wire(isEven ? 'near.count' : 'place.x');
    else if (spec.type === 'bool' && spec.rate !== 'constant') inputs[name] = wire(isEven ? 'crowded' : 'east');
    else if (isFree && spec.type === 'float' && Object.keys(inputs).length === 0)
      inputs[name] = wire(add('multiply', { a: wire('place.z'), b: 0.1 }));
  }
  // Food that nobody has dropped would leave no agent to compare.
  if (definition.inputs.startWith?.default === 0) inputs.startWith = 100;
  // A fine floor takes a second to build.
  if (definition.laysFloor) inputs.cellSize = 0.5;
  // Two movers that were the same would hide a mix-up between them.
  if (inputs.second) delete inputs.second;
  nodes.subject = node(definition.type, { ...inputs, ...literals });

  const perNeighbour = ['each-neighbour', 'neighbour-value'].includes(definition.type);
  for (const [name, type] of Object.entries(definition.outputs)) {
    const output = wire(`subject.${name}`);
    if (type === 'spawn') spawn.push(output.from);
    else if (type === 'feature') features.push(output.from);
    else if (definition.type === 'map-position')
      features.push(add('custom-feature', { height: wire(add('multiply', { a: wire('subject.x'), b: 0.1 })) }));
    else if (type === 'region') steering.push(add('stay-in-region', { region: output }));
    else if (type === 'shape') motion.push(add('form', { shapes: output }));
    else if (type === 'field') add('add-to-field', { field: output });
    else if (type === 'goal') steering.push(add('roadmap', { goals: output, samples: 1 }));
    else if (type === 'zone')
      steering.push(add('grid-planner', { goals: wire(add('goal')), zones: output, cellSize: 2 }));
    else if (type === 'streets') features.push(add('city', { streets: output, blockWidth: 12, blockLength: 14 }));
    else if (type === 'neighbours') steering.push(add('cohesion', { neighbours: output }));
    else if (type === 'species')
      steering.push(add('cohesion', { neighbours: wire(add('neighbours', { species: output, radius: 9 })) }));
    else if (type === 'obstacle' || type === 'terrain') steering.push(add('avoid', { obstacles: output }));
    else if (type === 'path') steering.push(add('path-follow', { path: output }));
    else if (type === 'mover') steering.push(add('pursue', { quarry: output }));
    else if (type === 'transition')
      steering.push(add('multiply', { a: wire(add('modes', { transitions: output })), b: [1, 2, 3] }));
    else if (type === 'motion' || type === 'life' || type === 'individuals' || type === 'clips') {
      if (type !== 'motion') species[type] = output;
      else motion.push(output.from);
      steering.push(add('cohesion', { neighbours: wire('near'), weight: 4 }), add('wander'));
    } else
      steering.push(
        add('multiply', { a: perNeighbour ? wire(add('mean', { value: output })) : output, b: [1, 0.5, -0.7] }),
      );
  }
  // Terrain is slow to compile, so it is left out where it changes nothing.
  const meetsGround =
    definition.readsGround ||
    ['terrain', 'motion', 'agents'].includes(definition.category) ||
    Object.values(definition.nodes ?? {}).some(({ type }) => type === 'ground');
  if (meetsGround && definition.type !== 'terrain')
    nodes.land = node('terrain', { features: wire(...features), resolution: 33 });
  nodes.flock = node('species', {
    ...species,
    count: 150,
    maxSpeed: 12,
    spawn: wire(...spawn),
    steering: { from: steering },
    motion: { from: motion },
  });
  // A long step makes a wrong force show in the velocity.
  return graph(nodes, { timeStep: 0.1, world: { size: [50, 30, 50] } });
}

/** The inputs that make a node compile to other code: every choice but the first, and the far end of a variant. */
export function variantsOf(definition) {
  return Object.entries(definition.inputs).flatMap(([name, spec]) => {
    const values = spec.variant
      ? [spec.range[1]]
      : name === 'body'
        ? ['walker']
        : name === 'key'
          ? ['enter']
          : (spec.options?.slice(1) ?? []);
    return values.map((value) => ({ [name]: value }));
  });
}
