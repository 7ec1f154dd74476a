// Writes the station of graphs/station.json: node scripts/models/station.js FOLDER
// The tracks run along x. Each half is built once, and turned half round for the other side.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Document, NodeIO } from '@gltf-transform/core';

const COLOURS = {
  paving: '#b9b2a4',
  lawn: '#7fa65a',
  ballast: '#6f6a66',
  sleeper: '#4d3d31',
  rail: '#b8bcc2',
  platform: '#d8d0bf',
  safety: '#e9c34a',
  brick: '#a8573f',
  tread: '#cdbfa5',
  iron: '#2f6b5c',
  cream: '#f1e8d2',
  slate: '#56606e',
  wood: '#96663a',
  glass: '#2d4356',
  train: '#c2392f',
  leaves: '#4f8a47',
};
const HALF = { length: 30, width: 20 };
const PLATFORM = { front: 4, back: 10, height: 0.9 };
const DECK = { half: 2, height: 6 };
const STAIRS = { foot: -12.4, inner: 6.6, outer: 9.8, risers: 15, tread: 0.3, landing: 1.4 };
const STEPS = { from: -22, to: -15, risers: 5, tread: 0.35 };
const RAMP = { landing: 10, top: 13, foot: 23, outer: 12.6 };
const RAILING = 1.05;

const faces = Object.fromEntries(Object.keys(COLOURS).map((name) => [name, []]));
let side = 1;

/** Its corners run anticlockwise, seen from outside. */
function face(colour, ...corners) {
  faces[colour].push(corners.map(([x, y, z]) => [x * side, y, z * side]));
}

/** A closed solid between two rings of points, each anticlockwise as seen from beyond the second. */
function between(colour, first, second) {
  face(colour, ...first.toReversed());
  face(colour, ...second);
  first.forEach((point, at) => {
    const next = (at + 1) % first.length;
    face(colour, point, first[next], second[next], second[at]);
  });
}

/** A convex profile of [x, y], drawn out along z. */
function alongZ(colour, profile, [near, far]) {
  between(colour, ...[near, far].map((z) => profile.map(([x, y]) => [x, y, z])));
}

/** A convex profile of [z, y], drawn out along x. */
function alongX(colour, profile, [left, right]) {
  between(colour, ...[right, left].map((x) => profile.map(([z, y]) => [x, y, z])));
}

function box(colour, [left, right], [low, high], depth) {
  alongZ(colour, [[left, low], [right, low], [right, high], [left, high]], depth); // prettier-ignore
}

function around(middle, half) {
  return [middle - half, middle + half];
}

function post(colour, x, z, heights, half) {
  box(colour, around(x, half), heights, around(z, half));
}

/** A beam in the plane of one z, whose underside runs between two points of [x, y]. */
function beam(colour, [left, low], [right, high], thickness, depth) {
  alongZ(colour, [[left, low], [right, high], [right, high + thickness], [left, low + thickness]], depth); // prettier-ignore
}

function railing(from, to, z) {
  for (const lift of [RAILING / 2, RAILING])
    beam('iron', [from[0], from[1] + lift - 0.06], [to[0], to[1] + lift - 0.06], 0.06, around(z, 0.04));
  const spans = Math.ceil((to[0] - from[0]) / 2);
  for (let at = 0; at <= spans; at++) {
    const [x, y] = from.map((start, axis) => start + ((to[axis] - start) * at) / spans);
    post('iron', x, z, [y - 0.1, y + RAILING + 0.05], 0.05);
  }
}

function ground() {
  const length = around(0, HALF.length);
  box('ballast', length, [-0.3, 0.02], [0, PLATFORM.front]);
  box('paving', length, [-0.3, 0.02], [PLATFORM.back, HALF.width]);
  for (let x = 0.6 - HALF.length; x < HALF.length; x += 1.2)
    box('sleeper', around(x, 0.16), [0, 0.1], around(2.1, 1.25));
  for (const z of [1.38, 2.82]) box('rail', length, [0.1, 0.24], around(z, 0.05));
  box('brick', length, [-0.3, PLATFORM.height - 0.12], [PLATFORM.front + 0.15, PLATFORM.back]);
  const top = [PLATFORM.height - 0.12, PLATFORM.height];
  box('safety', length, top, [PLATFORM.front, PLATFORM.front + 0.4]);
  box('platform', length, top, [PLATFORM.front + 0.4, PLATFORM.back]);
}

function waysUp() {
  const { back, height } = PLATFORM;
  for (let step = 1; step < STEPS.risers; step++) {
    const depth = [back + (step - 1) * STEPS.tread, back + step * STEPS.tread];
    box('tread', [STEPS.from, STEPS.to], [0, height * (1 - step / STEPS.risers)], depth);
  }
  for (const x of [STEPS.from - 0.2, STEPS.to + 0.2]) box('brick', around(x, 0.2), [0, 1.5], [back - 0.2, back + 1.6]);
  const width = [back, RAMP.outer];
  box('tread', [RAMP.landing, RAMP.top], [0, height], width);
  alongZ('tread', [[RAMP.top, 0], [RAMP.foot + 0.2, 0], [RAMP.top, height]], width); // prettier-ignore
  box('brick', [RAMP.landing - 0.3, RAMP.landing], [0, height + RAILING], width);
  railing([RAMP.landing, height], [RAMP.top, height], RAMP.outer - 0.05);
  railing([RAMP.top, height], [RAMP.foot, 0], RAMP.outer - 0.05);
  for (const [from, to] of [[0.1 - HALF.length, STEPS.from - 0.4], [STEPS.to + 0.4, RAMP.landing], [RAMP.top, HALF.length - 0.1]])
    railing([from, height], [to, height], back - 0.06); // prettier-ignore
}

/** Two flights with a landing between them, and half of the bridge. */
function footbridge() {
  const { foot, inner, outer, risers, tread, landing } = STAIRS;
  const rise = (DECK.height - PLATFORM.height) / 2;
  const run = risers * tread;
  const line = [[foot, PLATFORM.height], [foot + run, PLATFORM.height + rise]]; // prettier-ignore
  line.push([foot + run + landing, line[1][1]], [-DECK.half, DECK.height]);
  for (const [x, y] of [line[0], line[2]])
    for (let step = 0; step < risers; step++) {
      const top = y + (rise * (step + 1)) / risers;
      box('tread', [x + step * tread, x + (step + 1) * tread], [top - 0.3, top], [inner, outer]);
    }
  box('tread', [line[1][0], line[2][0]], [line[1][1] - 0.3, line[1][1]], [inner, outer]);
  for (const z of [inner, outer]) {
    for (let part = 0; part < 3; part++) {
      const [from, to] = [line[part], line[part + 1]];
      beam('iron', [from[0], from[1] - 0.35], [to[0], to[1] - 0.35], 0.6, around(z, 0.07));
      railing([from[0], from[1] + 0.1], [to[0], to[1] + 0.1], z);
    }
    post('iron', line[2][0] - landing / 2, z, [PLATFORM.height, line[1][1]], 0.1);
    for (const x of around(0, DECK.half)) post('iron', x, z, [PLATFORM.height, DECK.height], 0.14);
  }
  box('tread', around(0, DECK.half), [DECK.height - 0.25, DECK.height], [0, outer]);
  const girder = [DECK.height - 0.55, DECK.height + 0.2];
  const handrail = around(DECK.height + RAILING + 0.1, 0.05);
  for (const [x, end] of [
    [-DECK.half, inner],
    [DECK.half, outer],
  ]) {
    // prettier-ignore
    box('iron', around(x, 0.1), girder, [0, end]);
    box('iron', around(x, 0.07), handrail, [0, end]);
    const bays = Math.round(end / 1.1);
    for (let bay = 0; bay < bays; bay++) {
      const [near, far] = [bay, bay + 1].map((edge) => (edge * end) / bays);
      const [from, to] = bay % 2 === 0 ? [girder[1], handrail[0]] : [handrail[0], girder[1]];
      alongX('cream', [[near, from - 0.06], [far, to - 0.06], [far, to + 0.06], [near, from + 0.06]], around(x, 0.03)); // prettier-ignore
    }
  }
  box('iron', around(0, DECK.half), girder, around(outer, 0.1));
  railing([-DECK.half, DECK.height + 0.1], [DECK.half, DECK.height + 0.1], outer);
}

function tree(x, z, height) {
  post('wood', x, z, [0, height * 0.45], 0.14);
  const ring = (radius, y) =>
    Array.from({ length: 7 }, (_, at) => [
      x + Math.cos(at * -0.8976) * radius,
      y * height,
      z + Math.sin(at * -0.8976) * radius,
    ]);
  between('leaves', ring(height * 0.14, 0.42), ring(height * 0.32, 0.62));
  between('leaves', ring(height * 0.32, 0.62), ring(height * 0.1, 1));
}

function furniture() {
  const { height } = PLATFORM;
  for (const x of [16, 21.5, 27]) post('iron', x, 8.6, [height, 4.2], 0.09);
  alongX('slate', [[6.6, 4.1], [10.4, 4.1], [8.6, 4.9]], [14.5, 28.5]); // prettier-ignore
  box('cream', [14.5, 28.5], [3.85, 4.1], around(6.65, 0.04));
  for (const x of [5.5, 18.7, 24.2, -26]) {
    box('wood', around(x, 1), [height + 0.42, height + 0.5], [9.1, 9.6]);
    box('wood', around(x, 1), [height + 0.55, height + 0.95], [9.6, 9.67]);
    for (const leg of around(x, 0.85)) box('iron', around(leg, 0.04), [height, height + 0.9], [9.15, 9.72]);
  }
  for (const [x, z] of [
    [-28.5, 9.3],
    [8.5, 9.3],
    [-23.5, 12.5],
    [-13.5, 10.8],
  ]) {
    // prettier-ignore
    post('iron', x, z, [0, 4.2], 0.06);
    post('cream', x, z, [4.2, 4.6], 0.18);
  }
  box('brick', [9.7, 20], [0, 0.6], [RAMP.outer, HALF.width]);
  box('lawn', [10, 19.7], [0.6, 0.68], [RAMP.outer + 0.3, HALF.width - 0.3]);
  for (const [x, z, tall] of [[11.5, 17.8, 4.6], [15.5, 17.2, 3.8], [18.2, 18.3, 4.3]]) tree(x, z, tall); // prettier-ignore
}

function bookingHall() {
  const depth = [11.4, 18];
  box('brick', [-4, 8], [0, 4.6], depth);
  box('cream', [-4.1, 8.1], [4.3, 4.6], [depth[0] - 0.1, depth[1] + 0.1]);
  alongX('slate', [[depth[0] - 0.5, 4.6], [depth[1] + 0.5, 4.6], [14.7, 7.2]], [-4.5, 8.5]); // prettier-ignore
  for (const z of depth)
    for (const x of [-2.4, -0.2, 2, 4.2, 6.4]) {
      box('cream', around(x, 0.65), [1.5, 3.7], around(z, 0.05));
      box('glass', around(x, 0.5), [1.65, 3.55], around(z, 0.08));
    }
  box('cream', [-4.08, -4], [0, 3.1], around(14.7, 1.2));
  box('iron', [-4.12, -4], [0, 2.9], around(14.7, 1));
  post('brick', 2, 14.7, [6, 9.6], 1);
  const dial = (radius) =>
    Array.from({ length: 12 }, (_, at) => [2 + Math.cos(at * 0.5236) * radius, 8.5 + Math.sin(at * 0.5236) * radius]);
  alongZ('cream', dial(0.75), around(14.7, 1.06));
  box('glass', around(2, 0.04), [8.45, 9.1], around(14.7, 1.1));
  box('glass', [1.95, 2.45], around(8.5, 0.04), around(14.7, 1.1));
  const square = (half, y) => [[-1, -1], [-1, 1], [1, 1], [1, -1]].map(([x, z]) => [2 + x * half, y, 14.7 + z * half]); // prettier-ignore
  between('iron', square(1.25, 9.6), square(0.05, 11.4));
}

function carriage(from, to) {
  const width = around(2.1, 1.4);
  box('train', [from, to], [0.8, 2.1], width);
  box('cream', [from, to], [2.1, 3.3], width);
  alongX('slate', [[width[0], 3.3], [width[1], 3.3], [2.9, 3.75], [1.3, 3.75]], [from, to]); // prettier-ignore
  for (let x = from + 1.2; x < to - 0.8; x += 1.6) box('glass', around(x, 0.55), [2.25, 3.05], around(2.1, 1.43));
  box('glass', [from - 0.03, to + 0.03], [2.25, 3.05], around(2.1, 1.05));
  for (const x of [from + 2, to - 2]) box('sleeper', around(x, 1.2), [0.24, 0.8], around(2.1, 1.05));
}

for (side of [1, -1]) for (const build of [ground, waysUp, footbridge, furniture]) build();
bookingHall();
carriage(4, 16);
carriage(16.4, 28.4);

const document = new Document();
const buffer = document.createBuffer();
const accessor = (type, array) => document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
const mesh = document.createMesh('station');
let triangles = 0;
for (const [name, colour] of Object.entries(COLOURS)) {
  const linear = [1, 3, 5].map((at) => ((parseInt(colour.slice(at, at + 2), 16) / 255 + 0.055) / 1.055) ** 2.4);
  const material = document
    .createMaterial(name)
    .setBaseColorFactor([...linear, 1])
    .setMetallicFactor(0);
  const numbers = new Map();
  const numberOf = (point) => numbers.get(point.join()) ?? numbers.set(point.join(), numbers.size).size - 1;
  const indices = faces[name].flatMap((corners) =>
    corners.slice(2).flatMap((last, at) => [corners[0], corners[at + 1], last].map(numberOf)),
  );
  const positions = Float32Array.from([...numbers.keys()].flatMap((point) => point.split(',').map(Number)));
  const primitive = document
    .createPrimitive()
    .setMaterial(material)
    .setIndices(accessor('SCALAR', Uint16Array.from(indices)));
  mesh.addPrimitive(primitive.setAttribute('POSITION', accessor('VEC3', positions)));
  triangles += indices.length / 3;
}
document.getRoot().setDefaultScene(document.createScene().addChild(document.createNode('station').setMesh(mesh)));

const folder = process.argv[2] ?? '.';
mkdirSync(folder, { recursive: true });
writeFileSync(join(folder, 'station.glb'), await new NodeIO().writeBinary(document));
console.log(`${join(folder, 'station.glb')}: ${triangles} triangles`);
