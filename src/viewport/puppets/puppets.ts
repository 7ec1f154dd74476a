import { isRigged } from '../../document/packed-model';
import { orElse } from '../../document/problems';
import { puppetOfModel, type Puppet } from '../../document/rigs/puppet';
import type { Look } from '../../ir/scene';
import { BODY_SHAPES } from '../shapes/bodies';
import { puppetOfBody } from './body-poses';

const known = new WeakMap<object, Map<string, Puppet | undefined>>();

/** What a species that plays clips is shown as. Nothing, where it has none to play or its model is damaged. */
export function puppetOf(look: Look): Puppet | undefined {
  const { model, grounded, overTerrain, footing, clips } = look;
  if (!clips || (model?.data && !isRigged(model))) return undefined;
  const source = model?.data ? model : BODY_SHAPES[look.body];
  const stances = known.get(source) ?? known.set(source, new Map()).get(source)!;
  const stance = String([grounded, overTerrain, footing]);
  const make = (): Puppet | undefined => (model?.data ? puppetOfModel(model, look) : puppetOfBody(look));
  if (!stances.has(stance))
    stances.set(
      stance,
      orElse(make, () => undefined),
    );
  return stances.get(stance);
}

/** Unit normals of a pose, smooth across the seams of its texture. */
export function normalsOf({ indices, twins }: Puppet, points: Float32Array): Float32Array<ArrayBuffer> {
  const sums = new Float32Array(points.length);
  for (let corner = 0; corner < indices.length; corner += 3) {
    const a = indices[corner]! * 3;
    const b = indices[corner + 1]! * 3;
    const c = indices[corner + 2]! * 3;
    for (let axis = 0; axis < 3; axis++) {
      const u = (axis + 1) % 3;
      const v = (axis + 2) % 3;
      const area =
        (points[b + u]! - points[a + u]!) * (points[c + v]! - points[a + v]!) -
        (points[b + v]! - points[a + v]!) * (points[c + u]! - points[a + u]!);
      for (let each = 0; each < 3; each++) sums[twins[indices[corner + each]!]! * 3 + axis]! += area;
    }
  }
  const normals = new Float32Array(points.length);
  twins.forEach((twin, vertex) => {
    const length = Math.sqrt(sums[twin * 3]! ** 2 + sums[twin * 3 + 1]! ** 2 + sums[twin * 3 + 2]! ** 2);
    for (let axis = 0; axis < 3; axis++)
      normals[vertex * 3 + axis] = length > 1e-18 ? sums[twin * 3 + axis]! / length : +(axis === 1);
  });
  return normals;
}
