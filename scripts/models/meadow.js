// The level of the three.js example: two meadows, a gorge with two bridges between them, and a crag with a ramp.
import { Document, NodeIO } from '@gltf-transform/core';
import { TAU } from './rig-kit.js';

/** Half its width and depth, and half those of the cart's oval track, in metres. */
const LAND = [32, 22];
const TRACK = [19, 11];
const CRAG = { x: 23, z: -16, radius: 4.6, top: 3.4 };
/** Like a game's own level, it lies where its maker left it: the river is below zero. */
const WATER = -2.2;
const BED = -3;
const BOTTOM = -5;
const GORGE = 3.2;
const CELL = 2;

const COLOURS = {
  grass: ['#7fae4e', '#79a94b', '#86b353', '#74a34a'],
  rock: ['#8d8679', '#81796d', '#978f81'],
  soil: ['#7a5f45', '#71573f'],
  water: ['#4f9fc4', '#55a6ca'],
  track: ['#c9ae7c', '#c4a876'],
  plank: ['#a9794a', '#9c6e42', '#b3834f'],
  post: ['#6b4a2e'],
  fir: ['#3d7346', '#356840', '#47804c'],
  leaves: ['#d9a13b', '#cf8f35', '#e0b04a'],
  flower: ['#f6f1dc', '#f2d45c', '#e9a3b8'],
};

const linear = (part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4);
const ease = (from, to, value) => {
  const share = Math.min(Math.max((value - from) / (to - from), 0), 1);
  return share * share * (3 - 2 * share);
};
const range = (count) => Array.from({ length: count }, (_, index) => index);

/** How far a place is from the track, roughly. */
const fromTrack = (x, z) => Math.abs(Math.hypot(x / TRACK[0], z / TRACK[1]) - 1) * TRACK[1];
/** The river runs straight under the bridges, and bends elsewhere. */
const riverAt = (z) => Math.cos((z / TRACK[1]) * (Math.PI / 2)) ** 2 * 2 * Math.sin(z / 7 + 1);

function heightAt(x, z) {
  const swell = 0.7 + Math.sin(x / 5) * Math.cos(z / 4) * 0.45 + Math.exp(-((x + 26) ** 2 + (z + 15) ** 2) / 70) * 2.4;
  return swell * ease(3, 7, fromTrack(x, z)) * ease(4, 9, Math.abs(x)) * ease(7, 14, Math.hypot(x - 19, z - CRAG.z));
}

class Level {
  positions = [];
  colours = [];
  state = 7;

  chance() {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    return this.state / 2 ** 32;
  }

  /** Its corners run anticlockwise. Each triangle takes one of the shades. */
  face(corners, shades) {
    for (let at = 2; at < corners.length; at++) {
      const shade = shades[Math.floor(this.chance() * shades.length)];
      const colour = [1, 3, 5].map((digit) => linear(parseInt(shade.slice(digit, digit + 2), 16) / 255));
      this.positions.push(...corners[0], ...corners[at - 1], ...corners[at]);
      this.colours.push(...colour, ...colour, ...colour);
    }
  }

  /** A closed solid between two outlines, which run anticlockwise as seen from above. */
  prism(low, high, sides, top = sides) {
    low.forEach((corner, at) => {
      const next = (at + 1) % low.length;
      this.face([corner, low[next], high[next], high[at]], sides);
    });
    this.face(high, top);
    this.face(low.toReversed(), sides);
  }

  box([left, bottom, near], [right, top, far], shades) {
    const outline = (y) => [[left, y, near], [left, y, far], [right, y, far], [right, y, near]]; // prettier-ignore
    this.prism(outline(bottom), outline(top), shades);
  }

  cone([x, y, z], [below, above], height, corners, sides, top) {
    const turn = this.chance() * TAU;
    const ring = (radius, level) =>
      range(corners).map((at) => {
        const angle = turn + (at / corners) * TAU;
        return [x + Math.sin(angle) * radius, level, z + Math.cos(angle) * radius];
      });
    this.prism(ring(below, y), ring(above, y + height), sides, top);
  }
}

function addLand(level) {
  const across = Math.round((LAND[0] - GORGE) / CELL);
  // Each row runs from the west edge, down the gorge and up again, to the east edge.
  const rows = range(LAND[1] + 1).map((row) => {
    const z = row * CELL - LAND[1];
    const bank = (side) =>
      range(across + 1).map((column) => {
        const shore = riverAt(z) + side * GORGE;
        const x = shore + ((side * LAND[0] - shore) * column) / across;
        return [x, heightAt(x, z), z];
      });
    const bed = [-1, 1].map((side) => [riverAt(z) + side * (GORGE - 0.9 - level.chance() * 0.5), BED, z]);
    return [...bank(-1).reverse(), ...bed, ...bank(1)];
  });
  rows.slice(1).forEach((far, row) => {
    const near = rows[row];
    for (let at = 1; at < far.length; at++) {
      const corners = [near[at - 1], far[at - 1], far[at], near[at]];
      level.face(corners, corners.some(([, y]) => y === BED) ? COLOURS.rock : COLOURS.grass);
    }
    const shore = ([x, , z], side) => [x + side, WATER, z];
    const [west, east] = [across + 1, across + 2];
    const water = [shore(near[west], -0.5), shore(far[west], -0.5), shore(far[east], 0.5), shore(near[east], 0.5)];
    level.face(water, COLOURS.water);
  });
  const rim = [...rows.map((row) => row[0]), ...rows.at(-1), ...rows.map((row) => row.at(-1)).reverse()];
  rim.push(...rows[0].toReversed());
  const under = ([x, , z]) => [x, BOTTOM, z];
  rim.slice(1).forEach((corner, at) => {
    if (corner !== rim[at]) level.face([rim[at], under(rim[at]), under(corner), corner], COLOURS.soil);
  });
  for (const row of [rows[0], rows.at(-1)]) {
    const [west, east] = row.slice(across + 1);
    level.face([west, east, [east[0] + 0.3, WATER, east[2]], [west[0] - 0.3, WATER, west[2]]], COLOURS.water);
  }
}

function addTrack(level) {
  const pieces = 72;
  const edge = (piece, side) => {
    const angle = (piece / pieces) * TAU;
    return [Math.sin(angle) * (TRACK[0] + side), 0.04, Math.cos(angle) * (TRACK[1] + side)];
  };
  for (const piece of range(pieces)) {
    const corners = [edge(piece, -1.2), edge(piece, 1.2), edge(piece + 1, 1.2), edge(piece + 1, -1.2)];
    if (corners.every(([x]) => Math.abs(x) > GORGE - 0.2)) level.face(corners, COLOURS.track);
  }
}

function addBridge(level, z) {
  const [reach, half, planks] = [5.4, 2.8, 12];
  const arch = (x) => 0.08 + 0.7 * Math.cos((x / reach) * (Math.PI / 2)) ** 2;
  const slab = (from, to, near, far, low, high, shades) => {
    const outline = (lift) =>
      [[from, near], [from, far], [to, far], [to, near]].map(([x, across]) => [x, arch(x) + lift, across]); // prettier-ignore
    level.prism(outline(low), outline(high), shades);
  };
  for (const plank of range(planks)) {
    const [from, to] = [plank, plank + 1].map((at) => ((at / planks) * 2 - 1) * reach);
    slab(from, to, z - half, z + half, -0.3, 0, [COLOURS.plank[plank % 3]]);
    if (plank === 0 || plank === planks - 1) continue;
    for (const rail of [z - half + 0.1, z + half - 0.1]) {
      slab(from, to, rail - 0.08, rail + 0.08, 0.85, 1, COLOURS.post);
      const x = plank % 2 ? from : to;
      const foot = Math.abs(x) < 1 || Math.abs(x) > 4 ? 0 : BED;
      level.box([x - 0.14, foot, rail - 0.14], [x + 0.14, arch(x) + 1.15, rail + 0.14], COLOURS.post);
    }
  }
}

function addCrag(level) {
  const { x, z, radius, top } = CRAG;
  level.cone([x, -0.5, z], [radius + 0.8, radius], top + 0.5, 9, COLOURS.rock, COLOURS.grass);
  const ramp = (foot, head, spread) =>
    [[x - 14, foot, z - 2.6], [x - 14, foot, z + 1], [x - 4, head, z + 1], [x - 4, head, z - 2.6]] // prettier-ignore
      .map(([along, y, across], at) => [along, y, across + (at % 3 ? spread : -spread)]);
  level.prism(ramp(-0.3, -0.3, 0.5), ramp(0, top + 0.02, 0), COLOURS.rock, COLOURS.track);
}

function addTree(level, x, z, isFir) {
  const size = 0.85 + level.chance() * 0.45;
  const at = (y) => [x, heightAt(x, z) + y * size, z];
  level.cone(at(-0.3), [0.3, 0.2], 2.7 * size, 5, COLOURS.post);
  if (isFir)
    for (const tier of range(3))
      level.cone(at(2.1 + tier * 1.1), [(1.7 - tier * 0.42) * size, 0.02], 2 * size, 7, COLOURS.fir);
  else {
    level.cone(at(2.2), [0.9 * size, 1.8 * size], size, 7, COLOURS.leaves);
    level.cone(at(3.2), [1.8 * size, 0.7 * size], 1.5 * size, 7, COLOURS.leaves);
  }
}

// prettier-ignore
const TREES = [
  [-29, -19], [-25, -19.5], [-29.5, -14], [-21, -18], [-26, -14.5], [-16, -19.5], [-29, -7], [-8, -19], [-29, 16],
  [-28, 5], [30, -9], [29, 2], [29.5, 7], [7, -20], [28.5, 18], [-11, -16.5],
];
// prettier-ignore
const ROCKS = [[-6, 3, 0.9], [-24, 13, 1.2], [-22, 14.5, 0.7], [11, -3, 1], [24, 12, 1.3], [7, 18, 0.9], [-9, 19, 0.8]];

export async function meadow() {
  const level = new Level();
  addLand(level);
  addTrack(level);
  for (const z of [-TRACK[1], TRACK[1]]) addBridge(level, z);
  addCrag(level);
  TREES.forEach(([x, z], at) => addTree(level, x, z, at % 4 !== 3));
  for (const [x, z, size] of ROCKS)
    level.cone([x, heightAt(x, z) - 0.3, z], [size, size * 0.5], size + 0.3, 6, COLOURS.rock);
  for (let flower = 0; flower < 160; flower++) {
    const [x, z] = LAND.map((half) => (level.chance() * 2 - 1) * (half - 1));
    const petal = (at) => [
      x + Math.sin((at * TAU) / 4) * 0.13,
      heightAt(x, z) + 0.1,
      z + Math.cos((at * TAU) / 4) * 0.13,
    ];
    if (Math.abs(x) > 6 && fromTrack(x, z) > 1.6) level.face(range(4).map(petal), [COLOURS.flower[flower % 3]]);
  }

  const file = new Document();
  const buffer = file.createBuffer();
  const list = (numbers) =>
    file.createAccessor().setType('VEC3').setArray(Float32Array.from(numbers)).setBuffer(buffer);
  const triangles = file.createPrimitive().setMaterial(file.createMaterial().setMetallicFactor(0));
  triangles.setAttribute('POSITION', list(level.positions)).setAttribute('COLOR_0', list(level.colours));
  file.createScene().addChild(file.createNode('meadow').setMesh(file.createMesh().addPrimitive(triangles)));
  return new NodeIO().writeBinary(file);
}
