import { expect, test } from 'vitest';
import { library } from '../../../nodes';
import { layoutOfNode } from '../../../src/editor/canvas/shape';
import { Probe } from '../../../src/simulation/probe/probe';
import { Simulation } from '../../../src/simulation/simulation';
import { changedByType, example, SMALL } from '../../support/outcomes';

const alias = (type) => (library.has(type) ? `other-${type}` : type);
const mapValues = (record, change) =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));

/** A document, a group or a definition, in which every built-in node has another name. */
function aliased(graph) {
  return {
    ...graph,
    ...(graph.nodes && { nodes: mapValues(graph.nodes, (node) => ({ ...node, type: alias(node.type) })) }),
    ...(graph.groups && { groups: mapValues(graph.groups, aliased) }),
  };
}

const aliases = new Map(
  [...library].map(([type, definition]) => [alias(type), { ...aliased(definition), type: alias(type) }]),
);

test.each(['five-animals', 'feed-the-birds', 'maze', 'grazing-herd', 'room-and-door', 'couzin', 'dam-break'])(
  'the core knows no node by name: %s runs and is probed the same with every type renamed',
  (name) => {
    const document = changedByType(example(name), SMALL);
    const [usual, renamed] = [new Simulation(document), new Simulation(aliased(document), { nodes: aliases })].map(
      (simulation) => {
        simulation.step(5);
        const tables = simulation.species.map((_, index) => simulation.table(index).copy());
        const finding = new Probe(simulation, 0).ask(0)(tables);
        return { floats: tables.map(({ floats }) => floats), finding, problems: simulation.problems };
      },
    );
    expect(renamed).toEqual(usual);
  },
);

test('the canvas shapes a node by its definition, and not by its name', () => {
  for (const [type, definition] of library)
    expect(layoutOfNode({ type: alias(type) }, aliases.get(alias(type))), type).toEqual(
      layoutOfNode({ type }, definition),
    );
});
