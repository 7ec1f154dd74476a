// Writes the church of the example: node scripts/models/church.js FOLDER
// Its nave runs along x, with the tower at the west end. Every part is closed, and sunk a little into its neighbours.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Document, NodeIO } from '@gltf-transform/core';
import { encode } from 'fast-png';

const TEXTURE_SIDE = 32;
/** `metres` is the side of one repeat of a texture. Colours are linear. */
const MATERIALS = {
  stone: { colour: [0.86, 0.74, 0.55], texture: 'courses', metres: 3.2 },
  trim: { colour: [0.9, 0.84, 0.7] },
  tiles: { colour: [0.85, 0.33, 0.17], texture: 'courses', metres: 2 },
  copper: { colour: [0.2, 0.52, 0.43] },
  glass: { colour: [1, 1, 1], texture: 'panes', metres: 2.4 },
  wood: { colour: [0.13, 0.06, 0.03] },
  gold: { colour: [0.95, 0.66, 0.12] },
};
const PANES = [
  [38, 66, 128],
  [30, 48, 96],
  [52, 100, 150],
  [140, 44, 52],
  [34, 58, 112],
  [196, 150, 60],
];

const luck = (a, b) => (((a * 37 + b * 101 + a * b * 13 + 5) * 7919) % 97) / 97;
const TEXTURES = {
  courses(x, y) {
    const row = y >> 3;
    const along = (x + (row % 2) * 8) % TEXTURE_SIDE;
    return Array(3).fill(y % 8 === 0 || along % 16 === 0 ? 186 : Math.round(220 + 34 * luck(along >> 4, row)));
  },
  panes: (x, y) => (x % 4 === 0 || y % 8 === 0 ? [22, 24, 32] : PANES[Math.floor(luck(x >> 2, y >> 3) * PANES.length)]),
};

const minus = (a, b) => a.map((part, axis) => part - b[axis]);
const dot = (a, b) => a.reduce((sum, part, axis) => sum + part * b[axis], 0);
const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
const unit = (a) => a.map((part) => part / Math.hypot(...a));
const middleOf = (points) =>
  [0, 1, 2].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);

const faces = Object.fromEntries(Object.keys(MATERIALS).map((name) => [name, []]));

/** A convex part between two rings of corners, of which the second may be one point. */
function part(material, first, second) {
  const middle = middleOf([...first, ...second]);
  const sides = first.map((corner, at) => {
    const next = (at + 1) % first.length;
    return [corner, first[next], ...(second.length > 1 ? [second[next], second[at]] : second)];
  });
  for (const corners of [first, second, ...sides].filter(({ length }) => length > 2)) {
    const normal = unit(cross(minus(corners[1], corners[0]), minus(corners[2], corners[0])));
    const isOutward = dot(normal, minus(corners[0], middle)) > 0;
    faces[material].push(
      isOutward ? { corners, normal } : { corners: corners.toReversed(), normal: minus([0, 0, 0], normal) },
    );
  }
}

/** A wall is its foot and the way that it faces. An outline on it, as [along, up], is drawn out between two depths. */
function relief(material, { foot: [x, z], out: [outX, outZ] }, outline, from, to) {
  const ring = (depth) =>
    outline.map(([along, y]) => [x + outX * depth + outZ * along, y, z + outZ * depth - outX * along]);
  part(material, ring(from), ring(to));
}

const oblong = (half, low, high) => [
  [-half, low],
  [half, low],
  [half, high],
  [-half, high],
];
const arch = (half, sill, top) => {
  const side = [
    [half, sill],
    [half, top - half * 1.7],
    [half * 0.7, top - half * 0.7],
  ];
  return [...side, [0, top], ...side.map(([along, y]) => [-along, y]).reverse()];
};
const disc = (radius, y, sides = 12) =>
  Array.from({ length: sides }, (_, at) => ((at + 0.5) / sides) * 2 * Math.PI).map((turn) => [
    radius * Math.cos(turn),
    y + radius * Math.sin(turn),
  ]);
const ringAt = ([x, z], radius, y, sides) => disc(radius, 0, sides).map(([across, down]) => [x + across, y, z + down]);
const block = (material, foot, half, low, high) =>
  part(material, ringAt(foot, half * Math.SQRT2, low, 4), ringAt(foot, half * Math.SQRT2, high, 4));

function opening(material, wall, half, sill, top) {
  relief('trim', wall, arch(half + 0.28, Math.max(0, sill - 0.25), top + 0.42), -0.1, 0.08);
  relief(material, wall, arch(half, sill, top), -0.05, 0.14);
}

/** A gabled hall, which reaches from its end wall `length` backwards. Its roof has a pitch of 45°. */
function hall(end, length, half, eaves) {
  const ridge = eaves + half;
  relief(
    'stone',
    end,
    [
      [-half, 0],
      [half, 0],
      [half, eaves],
      [0, ridge],
      [-half, eaves],
    ],
    -length,
    0,
  );
  relief('trim', end, oblong(half + 0.15, 0, 0.7), -length, 0.15);
  for (const side of [-1, 1]) {
    const edge = side * (half + 0.4);
    relief(
      'tiles',
      end,
      [
        [0, ridge - 0.1],
        [0, ridge + 0.3],
        [edge, eaves - 0.1],
        [edge, eaves - 0.5],
      ],
      -length,
      0.3,
    );
  }
}

function buttress({ foot, out: [outX, outZ] }, height) {
  const profile = [
    [-0.1, 0],
    [1.2, 0],
    [1.2, height * 0.6],
    [-0.1, height],
  ];
  relief('stone', { foot, out: [-outZ, outX] }, profile, -0.4, 0.4);
}

const EAST = [1, 0];
hall({ foot: [12, 0], out: EAST }, 26.5, 5.5, 8);
hall({ foot: [20, 0], out: EAST }, 8.5, 3.8, 6.6);
opening('glass', { foot: [20, 0], out: EAST }, 1.7, 2.4, 8);
for (const side of [-1, 1]) {
  const wallAt = (x, half) => ({ foot: [x, side * half], out: [0, side] });
  for (const x of [-8.8, -3.7, 1.4, 6.5, 11.5]) buttress(wallAt(x, 5.5), 6.8);
  for (const x of [-11.4, -6.25, -1.15, 3.95, 9]) opening('glass', wallAt(x, 5.5), 0.95, 2.2, 6.6);
  for (const x of [14.4, 17.6]) opening('glass', wallAt(x, 3.8), 0.7, 2, 5.3);
}

const TOWER = [-17.5, 0];
const HALF = 3.5;
block('stone', TOWER, HALF, 0, 22);
block('trim', TOWER, HALF + 0.2, 0, 0.72);
for (const y of [8, 16]) block('trim', TOWER, HALF + 0.15, y, y + 0.35);
block('trim', TOWER, HALF + 0.3, 21.8, 22.5);
for (const out of [EAST, [0, 1], [-1, 0], [0, -1]]) {
  const wallAt = (along) => ({
    foot: [TOWER[0] + out[0] * HALF + out[1] * along, TOWER[1] + out[1] * HALF - out[0] * along],
    out,
  });
  for (const along of [-1.25, 1.25]) opening('wood', wallAt(along), 0.62, 17.2, 20.8);
  const corner = wallAt(HALF - 0.3).foot.map((metres, axis) => metres - out[axis] * 0.3);
  block('trim', corner, 0.42, 22.4, 23.7);
  part('copper', ringAt(corner, 0.7, 23.65, 4), [[corner[0], 25.8, corner[1]]]);
  if (out === EAST) continue;
  relief('gold', wallAt(0), disc(1.65, 12.4), -0.1, 0.1);
  relief('trim', wallAt(0), disc(1.4, 12.4), -0.05, 0.16);
  relief('wood', wallAt(0), oblong(0.09, 12.3, 13.6), 0, 0.22);
  relief('wood', wallAt(0.35), oblong(0.47, 12.29, 12.5), 0, 0.24);
  opening('wood', wallAt(0), 1.3, 0, 5);
}
part('copper', ringAt(TOWER, 3.2, 22.4, 8), [[TOWER[0], 35, TOWER[1]]]);
const CROSS = { foot: TOWER, out: [0, 1] };
relief('gold', CROSS, oblong(0.13, 34.2, 37), -0.13, 0.13);
relief('gold', CROSS, oblong(0.75, 36, 36.26), -0.12, 0.12);

const document = new Document();
const buffer = document.createBuffer();
const accessor = (type, array) => document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
const textures = Object.entries(TEXTURES).map(([name, colourAt]) => {
  const pixels = Array.from({ length: TEXTURE_SIDE ** 2 }, (_, at) =>
    colourAt(at % TEXTURE_SIDE, Math.floor(at / TEXTURE_SIDE)),
  );
  const png = encode({ width: TEXTURE_SIDE, height: TEXTURE_SIDE, channels: 3, data: Uint8Array.from(pixels.flat()) });
  return document.createTexture(name).setImage(png).setMimeType('image/png');
});
const mesh = document.createMesh('church');
for (const [name, { colour, texture, metres }] of Object.entries(MATERIALS)) {
  const material = document
    .createMaterial(name)
    .setBaseColorFactor([...colour, 1])
    .setMetallicFactor(0);
  const corners = faces[name].flatMap((face) => face.corners.map((point) => ({ point, normal: face.normal })));
  let first = 0;
  const indices = faces[name].flatMap(({ corners: { length } }) => {
    const start = first;
    first += length;
    return Array.from({ length: length - 2 }, (_, at) => [start, start + at + 1, start + at + 2]).flat();
  });
  const primitive = document
    .createPrimitive()
    .setMaterial(material)
    .setIndices(accessor('SCALAR', Uint16Array.from(indices)))
    .setAttribute('POSITION', accessor('VEC3', Float32Array.from(corners.flatMap(({ point }) => point))));
  if (texture) {
    // Courses run level on every face.
    const uvs = corners.flatMap(({ point, normal }) => {
      const level = Math.abs(normal[1]) > 0.999 ? [1, 0, 0] : unit(cross([0, 1, 0], normal));
      return [dot(point, level) / metres, dot(point, cross(level, normal)) / metres];
    });
    material.setBaseColorTexture(textures.find((each) => each.getName() === texture));
    primitive.setAttribute('TEXCOORD_0', accessor('VEC2', Float32Array.from(uvs)));
  }
  mesh.addPrimitive(primitive);
}
document.getRoot().setDefaultScene(document.createScene().addChild(document.createNode('church').setMesh(mesh)));

const folder = process.argv[2] ?? '.';
mkdirSync(folder, { recursive: true });
writeFileSync(join(folder, 'church.glb'), await new NodeIO().writeBinary(document));
const triangles = Object.values(faces)
  .flat()
  .reduce((sum, { corners }) => sum + corners.length - 2, 0);
console.log(`${join(folder, 'church.glb')}: ${triangles} triangles`);
