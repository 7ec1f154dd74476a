import { CORNER_FLOATS, unpackModel } from '../../document/packed-model';
import type { Triple } from '../../document/types';
import { boxRound } from '../../geometry/triangles';
import { minus, tripleAt } from '../../geometry/vectors';
import type { Look, ModelFile } from '../../ir/scene';
import { BODY_SHAPES, type Body } from './bodies';
import { Mesh, PLAIN, type Paint, type PropShape } from './mesh';

/** A user's model, scaled for each of its uses. */
interface Model {
  readonly body: Body;
  readonly tree: PropShape;
}

const models = new WeakMap<ModelFile, Model>();

export function modelIn(file: ModelFile | undefined): Model | undefined {
  if (!file?.data) return undefined;
  if (!models.has(file)) models.set(file, modelOf(unpackModel(file)));
  return models.get(file);
}

/** What a species is drawn as: its own model if it has one, and otherwise its built-in body. */
export function bodyOf({ body, model }: Look): Body {
  return modelIn(model)?.body ?? BODY_SHAPES[body];
}

function modelOf(corners: Float32Array): Model {
  const { middle, size } = boxRound(corners, CORNER_FLOATS);
  const scaled = (unit: number, lift: number): Mesh => {
    const mesh = new Mesh();
    for (let at = 0; at < corners.length; at += CORNER_FLOATS) {
      const [x, y, z] = minus(tripleAt(corners, at), middle);
      mesh.corner(
        [x / unit, y / unit + lift, z / unit],
        [corners[at + 3]!, corners[at + 4]!, corners[at + 5]!, corners[at + 6]!],
      );
    }
    return mesh;
  };
  // The least keeps a model that is all width, or flat, from growing without bound.
  const least = Math.max(...size) / 8 || 1;
  const length = Math.max(size[0], size[1], least);
  const height = Math.max(size[1], least);
  return {
    body: {
      isModel: true,
      paint: meanPaint(corners),
      ...strokesFor([size[0] / length, size[1] / length, size[2] / length]),
      mesh: () => scaled(length, 0),
    },
    tree: { isModel: true, name: 'model', mesh: () => scaled(height, size[1] / height / 2) },
  };
}

/** From afar a model is a cross of two strokes that fill its box. */
function strokesFor([long, tall, wide]: Triple): Omit<Body, 'mesh'> {
  const radius = Math.max(Math.min(long, tall, wide) * 0.35, 0.05);
  const isUpright = tall > long;
  const end = 0.5 - radius;
  const [x, y] = isUpright ? [0, end] : [end, 0];
  return {
    trunk: [[x, y, 0, radius], PLAIN, [-x, -y, 0, radius], PLAIN],
    limb: [[0, 0, 0, radius * 0.8], PLAIN, [0, 0, wide * 0.45, radius * 0.3], PLAIN],
    reach: Math.max(0.6, wide * 0.55),
    lift: tall / 2,
    gait: isUpright ? 'strides' : 'beats',
  };
}

function meanPaint(corners: Float32Array): Paint {
  const sum = [0, 0, 0, 0];
  for (let at = 0; at < corners.length; at += CORNER_FLOATS)
    for (let part = 0; part < 4; part++) sum[part]! += corners[at + 3 + part]! * (part < 3 ? corners[at + 6]! : 1);
  const mean = (part: number): number => sum[part]! / (sum[3] || 1);
  return [mean(0), mean(1), mean(2), (sum[3]! * CORNER_FLOATS) / corners.length];
}
