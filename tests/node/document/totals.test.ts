import { describe, expect, test } from 'vitest';
import { packHeights } from '../../../src/document/packed-heights';
import { parseDocument } from '../../../src/document/parse';
import { Simulation } from '../../../src/simulation/simulation';
import { longTest } from '../../support/long';
import { boxTriangles, meshFile } from '../../support/meshes';

const node = (type, inputs = {}) => ({ type, inputs });
const wire = (...from) => ({ from });
const birds = (inputs) => node('species', { count: 10, ...inputs });
const copies = (count, make) => Object.fromEntries(Array.from({ length: count }, (_, at) => [`n${at}`, make(at)]));
const all = (nodes) => wire(...Object.keys(nodes));
const WHOLE_MAP = [[-30, -30], [30, -30], [30, 30], [-30, 30]]; // prettier-ignore

const steered = (rules, inputs, more) => ({ ...rules, ...more, birds: birds({ steering: all(rules), ...inputs }) });
const landOf = (features, inputs) => ({ ...features, land: node('terrain', { features: all(features), ...inputs }) });
const wood = (spacing) => landOf({ wood: node('forest', { spacing, treeHeight: 1000, outline: WHOLE_MAP }) });
const goal = node('goal');
const planners = (count, type, inputs) => copies(count, () => node(type, { goals: wire('goal'), ...inputs }));
const amongTrees = { obstacles: wire('land') };
const walking = { movement: 'walk' };
const halls = copies(60, () => node('mesh', { file: meshFile(boxTriangles([-9, 0, -400], [9, 9, 400])) }));
const formed = (shapes) => ({
  ...shapes,
  ball: node('sphere'),
  form: node('form', { shapes: all(shapes) }),
  birds: birds({ motion: wire('form') }),
});
const WORK = 'limit of about 20 s';

function start(nodes) {
  const simulation = new Simulation(parseDocument(JSON.stringify({ flockwright: 1, nodes })));
  simulation.dispose();
}

describe('a small file is refused for what it comes to', () => {
  test.each([
    ['forests', landOf(copies(20, () => node('forest', { spacing: 0.1, outline: WHOLE_MAP }))), '600,000 trees'],
    [
      'cells times solids',
      steered(planners(1, 'grid-planner', { ...amongTrees, cellSize: 0.05 }), walking, { goal, ...wood(1) }),
      `node "n0": The graph takes more than the ${WORK}`,
    ],
    ['agents times solids', steered({ dodge: node('avoid', amongTrees) }, { count: 100_000 }, wood(1)), WORK],
    ['fine grids', steered(planners(30, 'grid-planner', { cellSize: 0.05 }), walking, { goal }), 'limit of 1.0 GB'],
    ['roadmaps', steered(planners(5, 'roadmap', { samples: 100_000, links: 64 }), {}, { goal }), WORK],
    [
      'a floor under trees',
      { ...wood(2), floor: node('walk-on', amongTrees), birds: birds({ ...walking, motion: wire('floor') }) },
      WORK,
    ],
    ['a field among trees', { ...wood(2), scent: node('field', { ...amongTrees, resolution: 1024 }) }, WORK],
    [
      'towns',
      landOf(copies(20, () => node('city', { outline: WHOLE_MAP, blockWidth: 1, blockLength: 1, parcelArea: 1 }))),
      WORK,
    ],
    [
      'fine land',
      landOf(
        copies(100, () => node('hills')),
        { resolution: 2049 },
      ),
      WORK,
    ],
    [
      'places of a shape',
      {
        word: node('shape-text'),
        form: node('form', { shapes: wire('word') }),
        birds: birds({ count: 2_000_000, motion: wire('form') }),
      },
      WORK,
    ],
    ['surfaces', formed(copies(600, () => node('shape-surface', { objects: wire('ball') }))), WORK],
    [
      'long meshes in the way of walkers',
      steered({ crowd: node('orca', { obstacles: all(halls) }) }, walking, halls),
      WORK,
    ],
    [
      'memory times agents',
      steered(
        copies(30, () => node('wander')),
        { count: 4_000_000 },
      ),
      'over the limit of 1.0 GB',
    ],
  ])('%s', (_, nodes, says) => {
    expect(() => start(nodes)).toThrow(says);
  });

  test('paintings and pictures, counted for each node that holds one', () => {
    const picture = { name: 'a', data: packHeights({ width: 1024, height: 1024, levels: new Int32Array(2 ** 20) }) };
    const flows = steered(copies(140, () => node('painted-flow', { picture })));
    for (const nodes of [flows, formed(copies(140, () => node('shape-picture', { picture })))])
      expect(() => new Simulation({ flockwright: 1, nodes })).toThrow('limit of 1.0 GB');
  });

  longTest('what one agent keeps, or works out', () => {
    expect(() => start(steered(copies(3000, () => node('wander'))))).toThrow('limit of 8,192 numbers');
    expect(() =>
      start(
        steered(
          copies(1000, () => node('least-effort')),
          walking,
        ),
      ),
    ).toThrow('limit of 600,000 operations');
    expect(() =>
      start(
        steered(
          copies(4900, () => node('least-effort')),
          walking,
        ),
      ),
    ).toThrow('limit of 6,000,000 operations');
  });
});

test('an edit that passes a total is refused, and the graph before it runs on', () => {
  const forests = (spacing) => {
    const nodes = { ...landOf(copies(20, () => node('forest', { spacing, outline: WHOLE_MAP }))), birds: birds() };
    return parseDocument(JSON.stringify({ flockwright: 1, nodes }));
  };
  const simulation = new Simulation(forests(10));
  expect(simulation.update(forests(0.1))).toMatchObject({ accepted: false, problems: [{ code: 'limit' }] });
  simulation.step();
  expect(simulation.agents(0).ids).toHaveLength(10);
  simulation.dispose();
});
