// Builds a small skinned glTF from tubes and faces. It faces +z with +y up, so +x is its left.
import { Document, NodeIO } from '@gltf-transform/core';
import { encode } from 'fast-png';
import { quat, vec3 } from 'gl-matrix';

export const TAU = Math.PI * 2;
const KEYS = 24;
const SPECKLE_SIDE = 32;

const linear = (part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4);
const rgbOf = (hex) => [1, 3, 5].map((at) => linear(parseInt(hex.slice(at, at + 2), 16) / 255));

/** Runs once for the left side, where the sign is 1, and once for the right. */
export function pair(build) {
  build(1, 'L');
  build(-1, 'R');
}

export class Animal {
  bones = new Map();
  /** Triangles by finish: `painted`, `speckled`, or `plain`, which has no material and so takes the species' colour. */
  triangles = { painted: [], speckled: [], plain: [] };
  clips = [];

  /** `speckles` has the colours of the texture's `ground` and `speck`, and how often it repeats `perMetre`. */
  constructor(name, speckles) {
    this.name = name;
    this.speckles = speckles;
  }

  bone(name, parent, at) {
    this.bones.set(name, { parent, at });
  }

  /** A corner is `[point, bone]`, or `[point, bone, otherBone]` to follow both alike. */
  face(corners, colour, finish = colour ? 'painted' : 'plain') {
    for (let at = 2; at < corners.length; at++) {
      const three = [corners[0], corners[at - 1], corners[at]];
      const [a, b, c] = three.map(([point]) => point);
      if (vec3.length(vec3.cross([], vec3.sub([], b, a), vec3.sub([], c, a))) > 1e-9)
        this.triangles[finish].push({ three, colour });
    }
  }

  /**
   * A skin over rings, each `[middle, halfWidth, halfDepth, ...bones]`. `paint` is a colour, or gives a colour and a finish
   * for each band and for how far up it a face looks, from −1 to 1.
   */
  tube(sides, rings, paint) {
    const rows = rings.map(([middle, wide, deep, ...bones], at) => {
      const along = vec3.sub([], (rings[at + 1] ?? rings[at])[0], (rings[at - 1] ?? rings[at])[0]);
      const up = vec3.normalize([], vec3.cross([], along, [1, 0, 0]));
      return Array.from({ length: sides }, (_, side) => {
        const angle = ((side + 0.5) / sides) * TAU;
        const point = vec3.scaleAndAdd([], middle, up, Math.cos(angle) * deep);
        point[0] += Math.sin(angle) * wide;
        return [point, ...bones];
      });
    });
    const paintOf = (band, upness) => (typeof paint === 'function' ? [paint(band, upness)].flat() : [paint]);
    rows.slice(1).forEach((row, band) => {
      for (let side = 0; side < sides; side++) {
        const next = (side + 1) % sides;
        const corners = [rows[band][side], row[side], row[next], rows[band][next]];
        this.face(corners, ...paintOf(band, Math.cos(((side + 1) / sides) * TAU)));
      }
    });
    this.face(rows[0], ...paintOf(0, 0));
    this.face(rows.at(-1).toReversed(), ...paintOf(rows.length - 2, 0));
  }

  /** A small diamond on the side of a head. */
  eye([x, y, z], radius, bone, colour) {
    const round = [[1, 0], [0, 1], [-1, 0], [0, -1]]; // prettier-ignore
    const rim = round.map(([up, ahead]) => [
      [x - Math.sign(x) * radius * 0.6, y + up * radius, z + ahead * radius],
      bone,
    ]);
    rim.forEach((corner, at) => this.face([[[x, y, z], bone], corner, rim[(at + 1) % 4]], colour));
  }

  /** `poseAt(phase)` gives, by bone, a `turn` about x, y and z in radians and a `move`. */
  clip(name, seconds, poseAt) {
    this.clips.push({
      name,
      seconds,
      poses: Array.from({ length: KEYS + 1 }, (_, key) => poseAt((key % KEYS) / KEYS)),
    });
  }

  glb() {
    const document = new Document();
    document.getRoot().getAsset().generator = 'Flockwright';
    const buffer = document.createBuffer();
    const accessor = (type, values, Kind = Float32Array) =>
      document
        .createAccessor('', buffer)
        .setType(type)
        .setArray(Kind.from(values.flat(), Kind === Float32Array ? tidy : Number));
    const scene = document.createScene(this.name);
    const skin = document.createSkin(this.name);
    const nodes = new Map();
    for (const [name, { parent, at }] of this.bones) {
      const node = document.createNode(name).setTranslation(vec3.sub([], at, this.bones.get(parent)?.at ?? [0, 0, 0]));
      (nodes.get(parent) ?? scene).addChild(node);
      nodes.set(name, node);
      skin.addJoint(node);
    }
    const unbinds = [...this.bones.values()].map(({ at }) => [
      1,
      0,
      0,
      0,
      0,
      1,
      0,
      0,
      0,
      0,
      1,
      0,
      ...at.map((part) => -part),
      1,
    ]);
    skin.setInverseBindMatrices(accessor('MAT4', unbinds));
    const mesh = document.createMesh(this.name);
    for (const finish of Object.keys(this.triangles))
      if (this.triangles[finish].length > 0) mesh.addPrimitive(this.primitive(document, accessor, finish));
    scene.addChild(document.createNode(this.name).setMesh(mesh).setSkin(skin));
    for (const clip of this.clips) animate(document, accessor, nodes, clip);
    document.getRoot().setDefaultScene(scene);
    return new NodeIO().writeBinary(document);
  }

  primitive(document, accessor, finish) {
    const names = [...this.bones.keys()];
    const triangles = this.triangles[finish];
    const corners = triangles.flatMap(({ three }) => three);
    const four = (values) => [...values, 0, 0, 0].slice(0, 4);
    const primitive = document
      .createPrimitive()
      .setAttribute(
        'POSITION',
        accessor(
          'VEC3',
          corners.map(([point]) => point),
        ),
      )
      .setAttribute(
        'JOINTS_0',
        accessor(
          'VEC4',
          corners.map(([, ...bones]) => four(bones.map((bone) => names.indexOf(bone)))),
          Uint8Array,
        ),
      )
      .setAttribute(
        'WEIGHTS_0',
        accessor(
          'VEC4',
          corners.map(([, ...bones]) => four(bones.map(() => 1 / bones.length))),
        ),
      );
    if (finish === 'plain') return primitive;
    const material = document.createMaterial(finish).setMetallicFactor(0).setRoughnessFactor(0.8).setDoubleSided(true);
    primitive.setMaterial(material);
    if (finish === 'painted')
      return primitive.setAttribute(
        'COLOR_0',
        accessor(
          'VEC3',
          triangles.flatMap(({ colour }) => Array(3).fill(rgbOf(colour))),
        ),
      );
    const { ground, speck, perMetre } = this.speckles;
    material.setBaseColorTexture(
      document.createTexture('speckles').setMimeType('image/png').setImage(speckles(ground, speck)),
    );
    const places = corners.map(([[x, y, z]]) => [z * perMetre, (y - Math.abs(x)) * perMetre]);
    return primitive.setAttribute('TEXCOORD_0', accessor('VEC2', places));
  }
}

/** Evens out the last bits of sines, which differ between JavaScript engines. */
const tidy = (value) => Math.round(value * 1e6) / 1e6 + 0;

function animate(document, accessor, nodes, { name, seconds, poses }) {
  const animation = document.createAnimation(name);
  const times = accessor(
    'SCALAR',
    poses.map((_, key) => (key / KEYS) * seconds),
  );
  const add = (node, path, output) => {
    const sampler = document.createAnimationSampler().setInput(times).setOutput(output);
    const channel = document.createAnimationChannel().setTargetNode(node).setTargetPath(path).setSampler(sampler);
    animation.addSampler(sampler).addChannel(channel);
  };
  for (const [bone, node] of nodes) {
    const own = poses.map((pose) => pose[bone] ?? {});
    const turns = own.map(({ turn = [0, 0, 0] }) =>
      quat.fromEuler([], ...turn.map((angle) => (angle * 360) / TAU), 'zyx'),
    );
    if (own[0].turn) add(node, 'rotation', accessor('VEC4', turns));
    if (own[0].move)
      add(
        node,
        'translation',
        accessor(
          'VEC3',
          own.map(({ move }) => vec3.add([], node.getTranslation(), move)),
        ),
      );
  }
}

/** A PNG that tiles, with a few soft specks. */
function speckles(ground, speck) {
  const specks = [[5, 6], [21, 3], [13, 15], [28, 17], [4, 24], [19, 27]]; // prettier-ignore
  const [plain, spotted] = [ground, speck].map((hex) => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16)));
  const data = new Uint8Array(SPECKLE_SIDE ** 2 * 3).map((_, at) => {
    const column = Math.floor(at / 3) % SPECKLE_SIDE;
    const row = Math.floor(at / 3 / SPECKLE_SIDE);
    const nearest = Math.min(...specks.map(([x, y]) => Math.hypot((column - x) * 0.8, row - y)));
    const share = Math.min(Math.max(2.4 - nearest, 0), 1);
    return Math.round(plain[at % 3] + (spotted[at % 3] - plain[at % 3]) * share);
  });
  return encode({ width: SPECKLE_SIDE, height: SPECKLE_SIDE, channels: 3, data });
}
