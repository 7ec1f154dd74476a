import { Quaternion, Vector3 } from 'three';
import { person } from '../../scripts/models/person.js';
import { deer, wolf } from '../../scripts/models/quadrupeds.js';
import { starling } from '../../scripts/models/starling.js';
import { decodeAnywhere } from '../../src/formats/rigs/portable-decode';
import { convertGltf } from '../../src/maps/convert-model';

const MAKERS = { person, deer, wolf, starling };
const made = new Map();

export const convert = (bytes, options = {}) => convertGltf('made.glb', bytes, { decode: decodeAnywhere, ...options });

/** One of the examples' animals, as a Species' `model`. */
export async function animal(name) {
  if (!made.has(name)) made.set(name, (await convert(await MAKERS[name]().glb())).model);
  return made.get(name);
}

/** An agent's vertices in the world, from what the runtime gives a game. */
export function verticesOf(model, { playing, positions, orientations, styles }, agent) {
  const poseOf = (clip, phase) => {
    const { frames } = model.clips[clip];
    const place = phase * (frames.length - 1);
    const [from, to = from] = frames.slice(Math.floor(place));
    return from.map((part, at) => part + (to[at] - part) * (place % 1));
  };
  const now = poseOf(playing.clips[agent], playing.phases[agent]);
  const before = poseOf(playing.previousClips[agent], playing.previousPhases[agent]);
  const blend = playing.blends[agent];
  const scale = styles?.[agent * 4 + 3] ?? 1;
  return Array.from({ length: now.length / 3 }, (_, vertex) =>
    new Vector3(
      ...[0, 1, 2].map((axis) => (now[vertex * 3 + axis] * blend + before[vertex * 3 + axis] * (1 - blend)) * scale),
    )
      .applyQuaternion(new Quaternion().fromArray(orientations, agent * 4))
      .add(new Vector3().fromArray(positions, agent * 3)),
  );
}

/** Every vertex under an object in the world, as three.js skins and morphs it. */
export function verticesInThree(object) {
  const points = [];
  object.updateWorldMatrix(true, false);
  object.updateMatrixWorld(true);
  object.traverse((mesh) => {
    for (let vertex = 0; vertex < (mesh.geometry?.attributes.position.count ?? 0); vertex++)
      points.push(mesh.localToWorld(mesh.getVertexPosition(vertex, new Vector3())));
  });
  return points;
}

/** The furthest that a point of either list lies from the other list. */
export function gapBetween(some, others) {
  const furthest = (from, to) =>
    Math.max(...from.map((point) => Math.min(...to.map((other) => point.distanceToSquared(other)))));
  return Math.sqrt(Math.max(furthest(some, others), furthest(others, some)));
}
