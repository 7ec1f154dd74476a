import { frameCountsOf, type Puppet } from '../../document/rigs/puppet';
import { RIG_LIMITS } from '../../document/rigs/rig';
import { normalsOf } from './puppets';

/** The least side of a texture that WebGL2 promises. shaders/view/puppet.glsl has it too. */
export const TABLE_WIDTH = 2048;
/** Three quarters of that texture, which is 50 MB. */
const MOST_TEXELS = (TABLE_WIDTH ** 2 * 3) / 4;

/**
 * The texels that a puppet is posed from. One for each clip says where its first frame starts and how many follow. Then come
 * the rest pose and every frame, with a texel for each vertex: its place, and its normal as three bytes of one whole number.
 */
export function poseTableOf(puppet: Puppet, asked: readonly string[]): Float32Array {
  const vertices = puppet.twins.length;
  const counts = frameCountsOf(puppet, asked, Math.floor(MOST_TEXELS / vertices) - 1);
  const frames = counts.reduce((sum, count) => sum + count, 1);
  const texels = new Float32Array(Math.ceil((RIG_LIMITS.clips + frames * vertices) / TABLE_WIDTH) * TABLE_WIDTH * 4);
  const isSmooth = puppet.parts.some(({ isFlat }) => !isFlat);
  let next: number = RIG_LIMITS.clips;
  const add = (points: Float32Array): void => {
    const normals = isSmooth ? normalsOf(puppet, points) : undefined;
    for (let at = 0; at < points.length; at += 3, next++) {
      for (let axis = 0; axis < 3; axis++) {
        texels[next * 4 + axis] = points[at + axis]!;
        if (normals) texels[next * 4 + 3]! += Math.round(normals[at + axis]! * 127 + 127) * 256 ** axis;
      }
    }
  };
  for (let clip = 0; clip < RIG_LIMITS.clips; clip++) texels[clip * 4] = next;
  add(puppet.rest);
  counts.forEach((count, clip) => {
    if (count > 0) texels.set([next, count - 1], clip * 4);
    for (let frame = 0; frame < count; frame++) add(puppet.pointsAt(clip, frame / (count - 1)));
  });
  return texels;
}
