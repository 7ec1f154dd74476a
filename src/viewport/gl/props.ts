import type { Regl } from 'regl';
import { MESH_LAYOUT } from '../shapes/mesh';
import { PLACEMENT_LAYOUT, PROPS, type Placements, type PropName } from '../shapes/props';
import { command, Vertices, type Draw, type Values } from './commands';

export type PropGroup = 'solids' | 'trees' | 'outlying';

/** Instanced trees, obstacles and targets, in groups that change apart. */
export class Props {
  private readonly meshes = new Map<PropName, Vertices>();
  private readonly groups = new Map<PropGroup, [PropName, Vertices][]>();
  private readonly passes: Record<'colour' | 'shadow', Draw>;

  constructor(private readonly regl: Regl) {
    this.passes = {
      colour: command(regl, ['prop.vert'], ['sunlight', 'facet', 'prop.frag']),
      shadow: command(regl, ['prop.vert'], ['depth.frag']),
    };
  }

  set(group: PropGroup, placements: Placements): void {
    for (const [, { buffer }] of this.groups.get(group) ?? []) buffer.destroy();
    const placed = Object.entries(placements) as [PropName, number[]][];
    this.groups.set(
      group,
      placed.map(([name, floats]) => [name, new Vertices(this.regl, PLACEMENT_LAYOUT, 1).fill(floats)]),
    );
  }

  draw(pass: 'colour' | 'shadow', groups: readonly PropGroup[], values: Values): void {
    for (const [name, placed] of groups.flatMap((group) => this.groups.get(group) ?? [])) {
      const { mesh, roundness } = PROPS[name];
      if (!this.meshes.has(name)) this.meshes.set(name, new Vertices(this.regl, MESH_LAYOUT).fill(mesh().floats));
      const { attributes, count } = this.meshes.get(name)!;
      this.passes[pass]({ ...values, ...attributes, ...placed.attributes, roundness, count, instances: placed.count });
    }
  }
}
