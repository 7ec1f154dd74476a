import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import paths from '../../../conformance/parts/paths';
import { FreeSpace } from '../../../src/geometry/free-space';
import { searchGrid } from '../../../src/geometry/grid-search';
import { KdTree } from '../../../src/geometry/kd-tree';
import { buildRoadmap } from '../../../src/geometry/roadmap';
import { RouteSearch } from '../../../src/geometry/route-search';
import { finish } from '../../../src/simulation/work';
import { distance, seeded } from '../../support/graphs';
import { least } from '../../support/outcomes';
import { surfaceOf } from '../../support/solids';

test('the k-d tree finds what sorting finds, among points that repeat', () => {
  const random = seeded(3);
  for (const count of [0, 1, 9, 400]) {
    const points = Array.from({ length: count }, () => [Math.floor(random() * 8), 0, Math.floor(random() * 8)]);
    const tree = new KdTree(points);
    for (let query = 0; query < 20; query++) {
      const place = [Math.floor(random() * 12) - 2, 1, Math.floor(random() * 8)];
      const square = (index) => points[index].reduce((sum, part, axis) => sum + (part - place[axis]) ** 2, 0);
      expect(tree.nearest(place, 12)).toEqual([...points.keys()].sort((a, b) => square(a) - square(b)).slice(0, 12));
    }
  }
});

test('a line is open just where no point of it comes within the radius of a solid', () => {
  const random = seeded(7);
  const place = () => [random() * 50 - 25, random() * 10, random() * 50 - 25];
  const solids = Array.from({ length: 15 }, (_, index) => ({
    shape: ['sphere', 'column', 'box'][index % 3],
    centre: place(),
    half: [random() * 4, random() * 5, index % 2 ? 0 : random() * 5],
    yaw: random() * 7,
  }));
  const space = new FreeSpace({ solids, size: [40, 10, 40], isFlat: false, radius: 1 });
  const verdicts = [];
  while (verdicts.length < 60) {
    const from = place();
    const to = place();
    const gaps = Array.from({ length: 201 }, (_, at) => {
      const point = from.map((part, axis) => part + ((to[axis] - part) * at) / 200);
      return least(solids.map((solid) => surfaceOf(solid, point).distance));
    });
    if (gaps[0] < 1 || gaps[200] < 1 || Math.abs(least(gaps) - 1) < 0.05) continue;
    verdicts.push(least(gaps) > 1);
    expect(space.sees(from, to)).toBe(verdicts.at(-1));
  }
  expect(new Set(verdicts).size).toBe(2);
});

test('a shared search gives each agent a route near the shortest, whoever asked first', () => {
  const solids = [{ shape: 'box', centre: [0, 0, 0], half: [0, 1, 12] }];
  const space = new FreeSpace({ solids, size: [40, 1, 40], isFlat: true, radius: 0.01 });
  const roadmap = finish(buildRoadmap(space, { samples: 3000, neighbours: 10, gapSamples: 0, random: seeded(5) }));
  const goal = [9, 0, 0];
  const shared = new RouteSearch(roadmap, goal);
  for (const start of [
    [-5, 0, 8],
    [-16, 0, -3],
    [-2, 0, 1],
  ]) {
    // prettier-ignore
    const route = finish(shared.routeFrom(start));
    const metres = route.reduce((sum, point, at) => sum + distance(point, route[at - 1] ?? start), 0);
    const shortest = Math.hypot(start[0], 12 - Math.abs(start[2])) + 15;
    expect(metres / shortest).toSatisfy((ratio) => ratio >= 1 && ratio < 1.12);
    expect(route).toEqual(finish(new RouteSearch(roadmap, goal).routeFrom(start)));
  }
});

test('a step costs the mean of its cells, and a diagonal needs both cells beside it', () => {
  const search = (...costs) => [
    ...finish(searchGrid({ across: 2, down: 2, costs: Float32Array.from(costs) }, 0)).totals,
  ];
  expect(search(1, 3, 5, 1)).toEqual([0, 2, 3, Math.SQRT2]);
  expect(search(1, Infinity, 1, 1)).toEqual([0, Infinity, 1, 2]);
  expect(search(1, Infinity, Infinity, 1)).toEqual([0, Infinity, Infinity, Infinity]);
});

test('the conformance part passes right lengths, and misses wrong ones and broken files', () => {
  const folder = mkdtempSync(join(tmpdir(), 'paths-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  expect([...paths.check(folder)]).toEqual([{ skipped: expect.stringContaining('no .scen file') }]);
  mkdirSync(join(folder, 'paths'));
  const write = (name, ...lines) => writeFileSync(join(folder, 'paths', name), `\uFEFF${lines.join('\r\n')}\r\n`);
  const row = (rest) => `0\tmaps/my room.map\t4\t3\t${rest}`;
  write('my room.map', 'type octile', 'height 3', 'width 4', 'map', '.@..', '.T..', '....');
  write(
    'a.scen',
    'version 1',
    row('0 0 3 0 6.41421356'),
    row('2 2 2 2 0'),
    '',
    row('0 0 3 0 5.82843'),
    row('0 0 1 0 1'),
    row('0 0 4 0 4'),
  );
  write('b.scen', '0 lost.map 4 3 0 0 3 0 6');
  write('c.scen', row('0 0 3 0 far'));
  const checks = [...paths.check(folder)];
  expect(checks.map(({ passed }) => passed)).toEqual([true, true, false, false, false, false, false]);
  expect(checks.at(-2).report).toMatch(/"lost.map" is not beside it/);
  expect(checks.at(-1).report).toMatch(/c.scen: Line 1/);
});
