import type { Regl } from 'regl';
import type { Batch, PropShape } from '../shapes/mesh';
import { command, floatsIn, Vertices, type Draw, type Values } from './commands';
import { Meshes } from './meshes';

type PropGroup = 'solids' | 'treesAndTowns' | 'outlying';

const PLACEMENT_LAYOUT = { place: 4, scale: 3, colour: 3 } as const;

/** Instanced trees, buildings, obstacles and targets, in groups that change apart. */
export class Props {
  private readonly meshes: Meshes;
  private readonly groups = new Map<PropGroup, [PropShape, Vertices][]>();
  private readonly passes: Record<'colour' | 'walls' | 'shadow', Draw>;

  constructor(
    private readonly regl: Regl,
    modelTriangles: number,
  ) {
    this.meshes = new Meshes(regl, modelTriangles);
    this.passes = {
      colour: command(regl, ['prop.vert'], ['sunlight', 'facet', 'prop.frag']),
      walls: command(regl, ['prop.vert'], ['sunlight', 'facet', 'walls.frag']),
      shadow: command(regl, ['prop.vert'], ['depth.frag']),
    };
  }

  set(group: PropGroup, batches: readonly Batch[]): void {
    for (const [, { buffer }] of this.groups.get(group) ?? []) buffer.destroy();
    const stride = floatsIn(PLACEMENT_LAYOUT);
    const uploaded = batches.map(({ shape, placements }): [PropShape, Vertices] => {
      const floats = new Float32Array(placements.length * stride);
      placements.forEach(({ position, yaw, scale, colour }, index) => {
        floats.set(position, index * stride);
        floats[index * stride + 3] = yaw;
        floats.set(scale, index * stride + 4);
        floats.set(colour, index * stride + 7);
      });
      return [shape, new Vertices(this.regl, PLACEMENT_LAYOUT, 1).fill(floats)];
    });
    this.groups.set(group, uploaded);
    this.meshes.keepOnly([...this.groups.values()].flat().map(([shape]) => shape));
  }

  draw(pass: 'colour' | 'shadow', groups: readonly PropGroup[], values: Values): void {
    for (const [shape, placed] of groups.flatMap((group) => this.groups.get(group) ?? [])) {
      const { roundness = [0, 0, 0], hasWindows } = shape;
      const { attributes, count } = this.meshes.of(shape, placed.count);
      const draw = this.passes[pass === 'colour' && hasWindows ? 'walls' : pass];
      draw({ ...values, ...attributes, ...placed.attributes, roundness, count, instances: placed.count });
    }
  }
}
