// Random pairs and triples of drawn features, and what must hold of their ground in every order of the wires.
// Features are found by their ports, so a new one joins by itself.

import { library } from '../../nodes';
import { sampleField } from '../../src/ir/scene';
import { graph, node, seeded, simulate, wire } from './graphs';
import { distanceToLine } from './outcomes';

const RESOLUTION = 121;
const CELL = 60 / (RESOLUTION - 1);
/** In metres. */
const SLACK = 0.02;
const WIDEST_DAM = 2.2;

const FEATURES = [...library.values()].filter(({ outputs }) => Object.values(outputs).includes('feature'));
const takes = ({ inputs }, type) => Object.keys(inputs).find((name) => inputs[name].type === type);
const DRAWN = FEATURES.filter((definition) => !takes(definition, 'feature'));

/** Every pair and every triple of kinds of feature, repeats included. */
const KINDS = FEATURES.flatMap((a, first) =>
  FEATURES.slice(first).flatMap((b, second) => [[a, b], ...FEATURES.slice(first + second).map((c) => [a, b, c])]),
).map((kinds) => kinds.map(({ type }) => type));
const WET = ['lake', 'river', 'road', 'sea'];
const wetness = (kinds) => kinds.filter((type) => WET.includes(type)).length;

/** Those with more water in them come more often, each time drawn anew. */
export const MIXES = KINDS.flatMap((kinds) => Array.from({ length: [1, 1, 2, 12][wetness(kinds)] }, () => kinds)).map(
  (kinds, index) => ({ kinds, seed: index + 1 }),
);

/** A seeded choice of mixes in which each kind of feature meets a lake and a river, and each two waters meet. */
export function sampleOfMixes(seed) {
  const random = seeded(seed);
  const anyWith = (wanted, length) => {
    const found = MIXES.filter(
      ({ kinds }) => kinds.length === length && String(kinds.toSorted()) === String(wanted.toSorted()),
    );
    return found[Math.floor(random() * found.length)];
  };
  return [
    ...FEATURES.map(({ type }) => anyWith([type, 'lake', 'river'], 3)),
    ...WET.flatMap((a, at) => WET.slice(at).map((b) => anyWith([a, b], 2))),
  ];
}

/** Inputs as a person might draw and set them, near enough to the middle that features meet. */
function inputsFor(definition, random) {
  const between = (low, high) => Math.round((low + (high - low) * random()) * 100) / 100;
  const area = () => {
    const [x, z, radius] = [between(-11, 11), between(-11, 11), between(5, 12)];
    return Array.from({ length: 6 }, (_, at) => {
      const out = radius * between(0.75, 1.2);
      return [x + Math.cos(at * 1.047) * out, z + Math.sin(at * 1.047) * out];
    });
  };
  const line = () => {
    const [x, z, turn, back, ahead] = [
      between(-8, 8),
      between(-8, 8),
      between(0, 6.28),
      between(12, 28),
      between(0, 28),
    ];
    return [0, 1, 2, 3].map((at) => {
      const [along, aside] = [((back + ahead) * at) / 3 - back, between(-0.08, 0.08) * (back + ahead)];
      return [x + Math.cos(turn) * along - Math.sin(turn) * aside, z + Math.sin(turn) * along + Math.cos(turn) * aside];
    });
  };
  const valueOf = (name, spec) => {
    const usual = spec.starter ?? spec.default;
    if (spec.type === 'outline') return spec.min >= 3 ? area() : line();
    if (spec.isPlace) return [between(-12, 12), 0, between(-12, 12)];
    // Straight sides let the checks know where a feature lies, and erosion would take most of the time.
    if (name === 'curved') return false;
    if (name === 'erosion') return 0;
    if (spec.type === 'choice')
      return random() < 0.6 ? usual : spec.options[Math.floor(random() * spec.options.length)];
    if (spec.unit !== 'm' || typeof usual !== 'number' || random() < 0.4) return usual;
    if (name === 'falloff') return between(-2, 12) < 0 ? 0 : between(0, 12);
    return spec.range[0] < 0 ? between(-3, 7) : usual * between(0.5, 1.5);
  };
  const values = Object.entries(definition.inputs).map(([name, spec]) => [name, valueOf(name, spec)]);
  return {
    inputs: Object.fromEntries(
      values.filter(([, value]) => value !== undefined && !value.data?.length && value.data !== ''),
    ),
    area,
  };
}

/** The nodes of a mix, and for each feature its id and the node that gives it its shape. Half lie on a mountain. */
export function drawMix({ kinds, seed }) {
  const random = seeded(seed * 7919 + 13);
  const nodes = {};
  const add = (id, definition) => {
    const { inputs, area } = inputsFor(definition, random);
    nodes[id] = node(definition.type, inputs);
    if (takes(definition, 'region')) {
      nodes[`${id}Area`] = node('region', { outline: area() });
      inputs[takes(definition, 'region')] = wire(`${id}Area`);
    }
    if (!takes(definition, 'feature')) return { id, ...nodes[id] };
    const maskable = DRAWN.filter(({ type }) => type !== 'city');
    inputs[takes(definition, 'feature')] = wire(`${id}Masked`);
    return { ...add(`${id}Masked`, maskable[Math.floor(random() * maskable.length)]), id, isMasked: true };
  };
  const features = kinds.map((type, at) => add('abc'[at], library.get(type)));
  const under = seed % 2 ? ['under'] : [];
  nodes.under = node('mountain', { centre: [random() * 30 - 15, 0, random() * 30 - 15], radius: 32, height: 11 });
  return { nodes, features, under };
}

const ordersOf = (items) =>
  items.length < 2
    ? [items]
    : items.flatMap((item) => ordersOf(items.filter((other) => other !== item)).map((rest) => [item, ...rest]));
const isReplacing = ({ inputs }) => inputs.mix === 'replace';
const isLandform = (feature) => isReplacing(feature) && !WET.includes(feature.type);
const placeOf = (at) => [(at % RESOLUTION) * CELL - 30, Math.floor(at / RESOLUTION) * CELL - 30];
const named = (place) => place.map((metres) => metres.toFixed(1)).join(', ');
const SAMPLES = Array.from({ length: RESOLUTION ** 2 }, (_, at) => at);
const INNER = SAMPLES.filter((at) => placeOf(at).every((metres) => Math.abs(metres) < 29.1));
const SIDES = [1, -1, RESOLUTION, -RESOLUTION];
const AROUND = [...SIDES, ...[1, -1].flatMap((across) => [across + RESOLUTION, across - RESOLUTION])];

/** The samples that lie at least `margin` inside an outline. */
function samplesInside(outline, margin) {
  const crosses = ([x, z], [ax, az], [bx, bz]) => az > z !== bz > z && x < ax + ((z - az) * (bx - ax)) / (bz - az);
  const isInside = (place) => outline.filter((corner, at) => crosses(place, corner, outline.at(at - 1))).length % 2;
  return SAMPLES.filter(
    (at) => isInside(placeOf(at)) && distanceToLine(placeOf(at), [...outline, outline[0]]) > margin,
  );
}

function placesAlong(line) {
  const places = line.slice(1).flatMap(([x, z], at) => {
    const [fromX, fromZ] = line[at];
    const steps = Math.ceil(Math.hypot(x - fromX, z - fromZ) / CELL);
    return Array.from({ length: steps }, (_, step) => [
      fromX + ((x - fromX) * step) / steps,
      fromZ + ((z - fromZ) * step) / steps,
    ]);
  });
  return places.filter((place) => place.every((metres) => Math.abs(metres) < 30));
}

/** Where water stands above the dry ground beside it. Running water may be higher by as much as it falls there. */
export function wallsOf({ table }, slack = SLACK) {
  const isWet = (at) => table[at * 4 + 1] > 0;
  const top = (at) => table[at * 4] + table[at * 4 + 1];
  const fallAt = (at) =>
    Math.max(0, ...AROUND.filter((step) => isWet(at + step)).map((step) => Math.abs(top(at + step) - top(at))));
  return INNER.filter(isWet).flatMap((at) => {
    const wall = top(at) - Math.min(...SIDES.filter((step) => !isWet(at + step)).map((step) => top(at + step)));
    return wall > slack && wall > slack + fallAt(at) * 1.5
      ? [`water stands ${wall.toFixed(2)} m above dry ground at ${named(placeOf(at))}`]
      : [];
  });
}

/** What each kind of feature promises of the land, where no later landform has replaced it. */
const PROMISES = {
  lake({ outline }, { land, warning }) {
    const inside = samplesInside(outline, warning.includes('dam') ? WIDEST_DAM : 0.05);
    const dry = inside.find((at) => !(land.table[at * 4 + 1] > 0));
    if (dry !== undefined) return `is dry at ${named(placeOf(dry))}`;
    const tops = inside.map((at) => land.table[at * 4] + land.table[at * 4 + 1]);
    if (Math.max(...tops) - Math.min(...tops) > SLACK) return 'is not level';
  },
  river({ line }, { land }) {
    const dry = placesAlong(line).find((place) => sampleField(land, ...place, 1) < 0.05);
    if (dry) return `is dry at ${named(dry)}`;
  },
  road({ line }, { ground }) {
    const places = placesAlong(line);
    const cut = places.find((place) => sampleField(ground, ...place, 1) > 0 || sampleField(ground, ...place, 3) < 0.99);
    if (cut) return `is cut at ${named(cut)}`;
  },
  plateau({ outline, height }, { land }) {
    const wrong = samplesInside(outline, CELL * 2).find((at) => Math.abs(land.table[at * 4] - height) > 1e-4);
    if (wrong !== undefined) return `lacks its height at ${named(placeOf(wrong))}`;
  },
};

/** How far the water along a line climbs, whichever way it is taken to run. */
export function climbAlong(line, land) {
  const isWet = (x, z) =>
    [-CELL, CELL].every((dx) => [-CELL, CELL].every((dz) => sampleField(land, x + dx, z + dz, 1) > 0.3));
  const tops = placesAlong(line)
    .filter((place) => isWet(...place))
    .map((place) => sampleField(land, ...place, 0) + sampleField(land, ...place, 1));
  const climb = (levels) => Math.max(0, ...levels.map((level, at) => level - Math.min(...levels.slice(0, at + 1))));
  return Math.min(climb(tops), climb(tops.toReversed()));
}

function faultsOfOrder(order, ground, warnings) {
  const land = ground.underBridges ?? ground;
  if (![ground, land].every(({ table }) => table.every(Number.isFinite))) return ['is not finite'];
  // A mask can cut a falling river down to lone samples, from which its fall cannot be read.
  const faults = wallsOf(land, order.some(({ isMasked }) => isMasked) ? 0.05 : SLACK).slice(0, 1);
  order.forEach((feature, at) => {
    const { id, type, inputs, isMasked } = feature;
    const later = order.slice(at + 1);
    const say = (fault) => fault && faults.push(`${type} ${id} ${fault}`);
    const warning = warnings.flatMap(({ path, message }) => (path[0] === id ? message : [])).join();
    if (isMasked) return;
    if (type === 'river' && climbAlong(inputs.line, land) > SLACK)
      say(`climbs ${climbAlong(inputs.line, land).toFixed(2)} m`);
    if (isReplacing(feature) && !later.some(WET.includes(type) ? isLandform : isReplacing))
      say(PROMISES[type]?.(inputs, { ground, land, warning }));
    else if (
      type === 'river' &&
      !warning &&
      placesAlong(inputs.line).filter((place) => sampleField(land, ...place, 1) === 0).length > 2
    )
      say('is dry, with no warning');
  });
  return faults;
}

/** All that is amiss with a mix, and how many orders of it were tried. */
export function tryMix(mix) {
  const { nodes, features, under } = drawMix(mix);
  const runs = ordersOf(features).map((order) => {
    const ids = order.map(({ id }) => id);
    const land = node('terrain', { features: { from: [...under, ...ids] }, resolution: RESOLUTION });
    const simulation = simulate(graph({ ...nodes, land }));
    const { ground } = simulation;
    const warnings = simulation.warnings();
    simulation.dispose();
    return {
      name: ids.join(''),
      ground,
      replacing: order.filter(isReplacing),
      faults: faultsOfOrder(order, ground, warnings),
    };
  });
  const faults = runs.flatMap(({ name, faults: own }) => own.map((fault) => `${name}: ${fault}`));
  const areAllWet = !features.some(isLandform) && features.filter(({ type }) => type === 'road').length < 2;
  for (const { name, ground, replacing } of runs) {
    const twin = runs.find((run) => run.replacing.every((feature, at) => feature === replacing[at]));
    if (ground.table.some((value, at) => value !== twin.ground.table[at]))
      faults.push(`${name} differs from ${twin.name}`);
    // Waters and a road make the same scene in any order. Only the bed of a lake's middle follows the last wire.
    const top = ({ table }, at) => table[at * 4] + table[at * 4 + 1];
    const moved = areAllWet
      ? SAMPLES.find((at) => Math.abs(top(ground, at) - top(runs[0].ground, at)) > SLACK)
      : undefined;
    if (moved !== undefined)
      faults.push(`${name} has another surface than ${runs[0].name} at ${named(placeOf(moved))}`);
  }
  return { orders: runs.length, faults: faults.map((fault) => `${mix.kinds.join(' + ')}, seed ${mix.seed}, ${fault}`) };
}
