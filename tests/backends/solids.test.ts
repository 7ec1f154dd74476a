import { expect, test } from 'vitest';
import { library } from '../../nodes';
import { forEachSolidNear, indexSolids } from '../../nodes/shared/solids/solid-index';
import { shapeOf, SHAPES } from '../../src/geometry/solids';
import { columnsWith } from '../../src/ir/columns';
import { defineNode, float, procedure, self, vec3 } from '../../src/sdk';
import { Simulation } from '../../src/simulation/simulation';
import { backends } from '../support/backends';
import { distance, graph, node, seeded, startOf, wire } from '../support/graphs';
import { pointsAbout, randomSolid } from '../support/solids';

const REACH = 3;
const NONE = 1e6;

/** The distance and the normal of the nearest solid, as a kernel finds them through the cell table. */
function measuredBy(backend, solids, points, dimensions) {
  const probe = defineNode({
    type: 'probe',
    inputs: {},
    outputs: { force: 'vec3' },
    build(_, context) {
      const index = indexSolids([{ solids }], float(REACH), context);
      const nearest = procedure((block) => {
        const least = block.variable(float(NONE));
        const way = block.variable(vec3(0));
        forEachSolidNear(block, index, self.position, (each, { surfaceFrom }) => {
          const surface = surfaceFrom(self.position);
          each.set(way, surface.distance.lt(each.get(least)).select(surface.normal, each.get(way)));
          each.set(least, surface.distance.min(each.get(least)));
        });
        return { gap: block.get(least), normal: block.get(way) };
      });
      const gap = context.remember('gap', float(0));
      const normal = context.remember('normal', vec3(0));
      gap.keep(nearest.gap);
      normal.keep(nearest.normal);
      // A memory that nothing reads is not stored.
      return { force: normal.value.mul(gap.value) };
    },
  });
  const nodes = { probe: node('probe'), flock: node('species', { steering: wire('probe') }) };
  const simulation = new Simulation(graph(nodes, { world: { dimensions, edges: 'open' } }), {
    backend,
    nodes: new Map([...library, ['probe', probe]]),
    start: new Map([['flock', startOf(points.map((p) => ({ p })))]]),
  });
  simulation.step();
  const table = simulation.table(0);
  simulation.dispose();
  const column = (name) => columnsWith(table.schema, 'memory').find(({ key }) => key === `probe#${name}`);
  return [...table.rowsById()].map((row) => ({
    gap: table.get(row, column('gap')),
    normal: table.vector(row, column('normal')),
  }));
}

const CASES = Object.keys(SHAPES).flatMap((shape) => [2, 3].map((dimensions) => [shape, dimensions]));

test.each(CASES)('every back end measures to a %s in %i dimensions as the host does', (shape, dimensions) => {
  const random = seeded(23);
  const solids = Array.from({ length: 9 }, (_, index) => {
    const { centre, ...rest } = randomSolid(shape, random);
    return { ...rest, centre: [centre[0] + (index % 3) * 25, centre[1], centre[2] - Math.floor(index / 3) * 25] };
  });
  const cases = solids
    .flatMap((solid) => pointsAbout(solid, 40, random))
    .map((point) => {
      const surfaces = solids
        .map((solid) => shapeOf(solid, dimensions === 2))
        .map((host) => ({ point, gap: host.distance(...point), normal: host.normal }));
      return surfaces.sort((a, b) => a.gap - b.gap)[0];
    })
    .filter(({ gap }) => gap < REACH);
  expect(new Set(cases.map(({ gap }) => Math.sign(gap)))).toEqual(new Set([-1, 1]));
  for (const backend of backends) {
    const measured = measuredBy(
      backend,
      solids,
      cases.map(({ point }) => point),
      dimensions,
    );
    cases.forEach(({ gap, normal }, at) => {
      // A 32-bit place 60 m out is good to 4 µm. A normal is worked out from an offset that may be under 1 cm.
      expect(Math.abs(measured[at].gap - gap), backend.name).toBeLessThan(5e-5);
      expect(distance(measured[at].normal, normal), backend.name).toBeLessThan(1e-3);
    });
  }
});
