import { graph, node, seeded, simulate, wire } from './graphs';

export const SIZE = [320, 80, 320];

export function landscape(features, others = {}, resolution = 161) {
  const land = node('terrain', { features: { from: Object.keys(features) }, resolution });
  return graph({ ...others, ...features, land }, { world: { size: SIZE } });
}

export function townOf(document) {
  const simulation = simulate(document);
  const { ground, scenery } = simulation.scene();
  return { ...scenery.find(({ kind }) => kind === 'town').town, ground, simulation };
}

/** A town with a concave outline and a random mix of fields, by turns beside a river, a lake, a mountain and a road. */
export function randomTown(seed) {
  const random = seeded(seed * 7919 + 1);
  const between = (low, high) => low + random() * (high - low);
  const ring = (x, z, low, high, count) =>
    Array.from({ length: count }, (_, at) => {
      const angle = (at / count) * Math.PI * 2;
      const radius = between(low, high);
      return [x + Math.cos(angle) * radius, z + Math.sin(angle) * radius];
    });
  const place = () => [between(-70, 70), 0, between(-70, 70)];
  const across = () => [-160, -60, 50, 160].map((x) => [x, between(-35, 35)]);
  const fields = {
    grid: node('grid-streets', { centre: place(), turn: between(-90, 90), reach: between(30, 120) }),
    ...(seed % 2 === 0 && { rings: node('radial-streets', { centre: place(), reach: between(30, 120) }) }),
    ...(seed % 3 === 0 && { along: node('streets-along', { line: across(), reach: between(30, 80) }) }),
  };
  const town = node('city', {
    streets: wire(...Object.keys(fields)),
    outline: ring(0, 0, 90, 150, 9),
    blockWidth: between(20, 34),
    blockLength: between(24, 50),
    parcelArea: between(90, 220),
    wobble: between(0, 20),
    variation: seed,
  });
  const [x, , z] = place();
  const beside = [
    node('river', { line: across(), width: between(6, 20) }),
    node('lake', { outline: ring(x / 3, z / 3, 12, 30, 7) }),
    node('mountain', { centre: [120, 0, z], radius: 70, height: 60 }),
    node('road', { line: across(), width: 6 }),
  ][Math.floor(seed / 2) % 4];
  return landscape({ town, beside }, fields);
}

// Plain geometry on the map, which owes nothing to the product's.

export const onMap = ([x, , z]) => [x, z];
export const pairsOf = (points) => points.slice(1).map((point, at) => [points[at], point]);
export const sidesOf = (outline) => pairsOf([...outline, outline[0]]);
export const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

export function toSegment([x, z], [a, b]) {
  const part = ((x - a[0]) * (b[0] - a[0]) + (z - a[1]) * (b[1] - a[1])) / (apart(a, b) ** 2 || 1);
  const held = Math.min(Math.max(part, 0), 1);
  return Math.hypot(x - a[0] - (b[0] - a[0]) * held, z - a[1] - (b[1] - a[1]) * held);
}

const turn = (a, b, c) => (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
export const cross = ([a, b], [c, d]) => turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0;

export function betweenSegments(first, second) {
  if (cross(first, second)) return 0;
  return Math.min(...first.map((end) => toSegment(end, second)), ...second.map((end) => toSegment(end, first)));
}

export function cornersOf({ centre, half, yaw }) {
  const cos = Math.cos(yaw);
  const sin = Math.sin(yaw);
  const signs = [[-1, -1], [1, -1], [1, 1], [-1, 1]]; // prettier-ignore
  return signs.map(([a, b]) => [
    centre[0] + a * half[0] * cos + b * half[2] * sin,
    centre[2] - a * half[0] * sin + b * half[2] * cos,
  ]);
}

/** By separating axes. Both are convex and anticlockwise. */
export function overlap(first, second) {
  const separates = (own, other) => sidesOf(own).some(([a, b]) => other.every((corner) => turn(a, b, corner) <= 0));
  return !separates(first, second) && !separates(second, first);
}

/** What is wrong with a town's plan, in words. */
export function faultsOf({ streets, parcels, buildings }) {
  const faults = new Set();
  const lines = streets.map(({ points, width }) => ({ points: points.map(onMap), width }));
  const endsOf = ({ points }) => [points[0], points.at(-1)].map(String);
  const stretches = lines.flatMap((line) =>
    pairsOf(line.points).map((ends) => ({ ends, line, length: apart(...ends) })),
  );

  const meeting = new Map();
  for (const line of lines) for (const end of endsOf(line)) meeting.set(end, [...(meeting.get(end) ?? []), line]);
  if ([...meeting.values()].some(({ length }) => length === 1)) faults.add('a dead end');
  const reached = new Set(lines.slice(0, 1));
  for (const line of reached) for (const end of endsOf(line)) for (const other of meeting.get(end)) reached.add(other);
  if (reached.size < lines.length) faults.add('not connected');

  stretches.forEach((first, at) => {
    for (const second of stretches.slice(0, at)) {
      if (apart(first.ends[0], second.ends[0]) > first.length + second.length + first.line.width * 2) continue;
      if (cross(first.ends, second.ends)) faults.add('streets cross with no junction');
      const touch = betweenSegments(first.ends, second.ends) < (first.line.width + second.line.width) / 2;
      if (touch && !endsOf(first.line).some((end) => endsOf(second.line).includes(end))) faults.add('a near miss');
    }
  });

  const isStreet = ([a, b]) => stretches.some(({ ends }) => toSegment(a, ends) < 1e-6 && toSegment(b, ends) < 1e-6);
  for (const parcel of parcels)
    if (!sidesOf(parcel).some((side) => apart(...side) > 0.5 && isStreet(side))) faults.add('a parcel with no street');

  const houses = buildings.map(cornersOf);
  houses.forEach((house, at) => {
    if (houses.slice(0, at).some((other) => apart(house[0], other[0]) < 60 && overlap(house, other)))
      faults.add('buildings overlap');
    for (const { ends, line } of stretches) {
      if (toSegment(house[0], ends) > apart(house[0], house[2]) + line.width) continue;
      if (sidesOf(house).some((wall) => betweenSegments(wall, ends) < line.width / 2))
        faults.add('a building on a street');
    }
  });
  return [...faults];
}
