import { graph, node, simulate, wire } from './graphs';

export const FLAT_WORLD = { dimensions: 2, size: [40, 10, 40], edges: 'bounce' };

/** The values of a field, each with the middle of its cell. */
export function cellsOf(simulation, index = 0) {
  const { columns, rows, floats } = simulation.cells(index);
  const [width, , depth] = simulation.settings.world.size;
  return Array.from({ length: columns * rows }, (_, cell) => ({
    x: (((cell % columns) + 0.5) / columns - 0.5) * width,
    z: ((Math.floor(cell / columns) + 0.5) / rows - 0.5) * depth,
    value: floats[cell],
    amount: (floats[cell] * width * depth) / (columns * rows),
  }));
}

export const totalOf = (simulation, index) => cellsOf(simulation, index).reduce((sum, { amount }) => sum + amount, 0);

export function varianceOf(simulation, axis) {
  const cells = cellsOf(simulation);
  const total = totalOf(simulation);
  const middle = cells.reduce((sum, cell) => sum + cell.amount * cell[axis], 0) / total;
  return cells.reduce((sum, cell) => sum + cell.amount * (cell[axis] - middle) ** 2, 0) / total;
}

/** Nodes whose `spot` is 1 within a radius of a place, and 0 elsewhere. */
export const spotAt = (place, radius) => ({
  cell: node('self'),
  gap: node('distance', { a: wire('cell.position'), b: place }),
  spot: node('less-than', { a: wire('gap'), b: radius }),
});

export function spreadingSpot(inputs, settings, backend, place = [0, 0, 0]) {
  const nodes = { ...spotAt(place, 1.5), scent: node('field', { start: wire('spot'), resolution: 64, ...inputs }) };
  return simulate(graph(nodes, { world: FLAT_WORLD, ...settings }), backend);
}

/** Species that stand still and each ask the field `grass` for `id + 1` mouthfuls a step. Their Memory `eaten` adds up what they get. */
export function grazers(field, mouthful, names = ['sheep']) {
  const nodes = {
    grass: node('field', { resolution: 20, ...field }),
    me: node('self'),
    rank: node('add', { a: wire('me.id'), b: 1 }),
    hunger: node('multiply', { a: wire('rank'), b: mouthful }),
    bite: node('take-from-field', { field: wire('grass'), amount: wire('hunger'), per: 'step' }),
    fuller: node('add', { a: wire('eaten'), b: wire('bite') }),
    eaten: node('memory', { next: wire('fuller') }),
  };
  for (const name of names) nodes[name] = node('species', { tint: wire('eaten') });
  return graph(nodes, { world: FLAT_WORLD });
}

export function memoryOf(simulation, name, index = 0) {
  const table = simulation.table(index);
  const column = table.schema.columns.find(({ key }) => key === `${name}#value`);
  return [...table.read(column, table.livingRowsById())];
}
