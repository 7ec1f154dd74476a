import { expect } from 'vitest';
import { unpackMesh } from '../../../src/document/mesh-shape';
import { simulate } from '../../support/graphs';
import { arrivalsIn, heightsAt, placesIn } from '../../support/levels';
import { longTest } from '../../support/long';
import { example, least, most } from '../../support/outcomes';
import { testSeeds } from '../../support/seeds';

// The shortest ways, from the dimensions in scripts/models/station.js. Each is a string pulled tight through gates that a
// walker must pass. It has no width and ignores the furniture, so no true way is shorter.
const across = (from: number, to: number, y: number, z: number) => [
  [from, y, z],
  [to, y, z],
];
const along = (x: number, y: number, from: number, to: number) => [
  [x, y, from],
  [x, y, to],
];
const STEPS = [across(-22, -15, 0, 11.4), across(-22, -15, 0.9, 10)];
const RAMP = [along(23, 0, 10, 12.6), across(10, 13, 0.9, 10)];
const STAIRS = [along(-12.4, 0.9, 6.6, 9.8), along(-2, 6, 6.6, 9.8)];
const otherSide = (gates) => gates.map((gate) => gate.map(([x, y, z]) => [-x, y, -z]));
const DOWN = [STEPS, RAMP].map((way) => [...otherSide(STAIRS), ...[...way, ...STAIRS].toReversed()]);
const FROM_NORTH = [STEPS, RAMP].flatMap((up) => DOWN.map((down) => [...otherSide(up), ...down]));
const WAYS = [FROM_NORTH, DOWN, [RAMP.toReversed()]];

const distance = (a, b): number => Math.hypot(...a.map((at, axis) => at - b[axis]));
const lengthOf = (points): number => points.slice(1).reduce((sum, point, at) => sum + distance(point, points[at]), 0);

function pulledTight(from, gates, to): number {
  const points = [from, ...gates.map(([end]) => end), to];
  for (let round = 0; round < 12; round++)
    gates.forEach(([a, b], gate) => {
      const tries = Array.from({ length: 33 }, (_, step) => a.map((at, axis) => at + ((b[axis] - at) * step) / 32));
      const costs = tries.map((point) => distance(points[gate], point) + distance(point, points[gate + 2]));
      points[gate + 1] = tries[costs.indexOf(least(costs))];
    });
  return lengthOf(points);
}

testSeeds('everyone crosses the station on its floors, within 10% of the shortest way', [], (seed) => {
  const document = { ...example('station'), seed };
  const { positions, indices } = unpackMesh(document.nodes.station.inputs.file);
  const corner = (at: number) => [...positions.subarray(indices[at] * 3, indices[at] * 3 + 3)];
  const triangles = Array.from({ length: indices.length / 3 }, (_, at) =>
    [0, 1, 2].map((each) => corner(at * 3 + each)),
  );
  const goals = ['toSouth', 'toTaxis', 'toCars'].map((id) => document.nodes[id].inputs.position);
  const simulation = simulate(document);
  const tracks = placesIn(simulation).map((place) => [place]);
  const gaps: number[] = [];
  for (let step = 1; step <= 2400 && least(arrivalsIn(simulation)) === 0; step++) {
    const arrivals = arrivalsIn(simulation);
    simulation.step();
    const places = placesIn(simulation);
    // Five steps are about one stair, so that its edge is not counted as a wall to climb.
    if (step % 5 === 0) places.forEach((place, agent) => arrivals[agent] === 0 && tracks[agent].push(place));
    const [x, y, z] = places[step % places.length];
    if (step % 7 === 0) gaps.push(least(heightsAt(triangles, x, z).map((floor) => Math.abs(floor - y))));
  }
  expect(arrivalsIn(simulation)).toEqual(tracks.map(() => 1));
  expect(most(gaps)).toBeLessThan(0.01);
  expect(simulation.warnings()).toEqual([]);
  const ratios = tracks.map((track, agent) => {
    expect(distance(track.at(-1), goals[agent % 3])).toBeLessThan(5);
    return lengthOf(track) / least(WAYS[agent % 3].map((gates) => pulledTight(track[0], gates, track.at(-1))));
  });
  expect(least(ratios)).toBeGreaterThan(0.995);
  expect(most(ratios)).toBeLessThan(1.1);
});

longTest('with a low step only those who take the ramp arrive, as its note says', () => {
  const simulation = simulate(example('station', { planner: { step: 0.1 } }));
  simulation.step(1200);
  expect(arrivalsIn(simulation)).toEqual(Array.from({ length: 60 }, (_, agent) => +(agent % 3 === 2)));
});
