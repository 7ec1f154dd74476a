import type { Elements, Regl, Texture2D } from 'regl';
import type { World } from '../../document/types';
import type { Field } from '../../ir/scene';
import { coarsen } from '../scene';
import { LAND_LAYOUT, Landscape } from '../shapes/landscape';
import { storeFloats } from './adapter';
import { command, SEE_THROUGH, Vertices, type Draw, type Values } from './commands';

const FAR_BELOW = -1e9;
/** About how many vertices a side a draft goes through. */
const DRAFT_SIDE = 125;

/** The terrain and its water. */
export class Land {
  landscape: Landscape | undefined;
  /** The field, for shadows to lie on. */
  readonly heights: Texture2D;
  private readonly vertices: Vertices;
  private readonly triangles = new Map<string, { elements: Elements; count: number }>();
  private readonly shade: Draw;
  private readonly cast: Draw;
  private readonly flood: Draw;

  constructor(private readonly regl: Regl) {
    this.heights = regl.texture({ radius: 1, min: 'linear', mag: 'linear' });
    this.vertices = new Vertices(regl, LAND_LAYOUT);
    this.shade = command(regl, ['land.vert'], ['noise', 'sunlight', 'land.frag'], { cull: { enable: true } });
    this.cast = command(regl, ['land-shadow.vert'], ['depth.frag']);
    this.flood = command(regl, ['land.vert'], ['noise', 'water.frag'], {
      ...SEE_THROUGH,
      polygonOffset: { enable: true, offset: { factor: -2, units: -4 } },
    });
  }

  set(ground: Field | undefined, world: World): void {
    this.landscape = ground && new Landscape(ground.underBridges ?? ground, world);
    this.vertices.fill(this.landscape?.vertices ?? []);
    for (const [key, { elements }] of this.triangles) {
      if (key.startsWith(`land ${this.landscape?.side} `)) continue;
      elements.destroy();
      this.triangles.delete(key);
    }
    const { resolution, table } = ground ? coarsen(ground, 513) : { resolution: 1, table: new Float32Array(4) };
    storeFloats(this.regl, this.heights, 'half', [resolution, resolution], table);
  }

  draw(values: Values, isRough: boolean): void {
    const { base: landBase, snowline, seaLevel = FAR_BELOW, waterLevel } = this.landscape?.climate ?? {};
    const lowest = values.isMirrored ? waterLevel : FAR_BELOW;
    this.shade({ ...values, ...this.part('land', isRough), landBase, snowline, seaLevel, lowest, flood: 0 });
  }

  castShadow(values: Values): void {
    this.cast({ ...values, ...this.part('land', false) });
  }

  drawWater(values: Values, isRough: boolean): void {
    this.flood({ ...values, ...this.part('water', isRough), lowest: FAR_BELOW, flood: 1 });
  }

  private part(name: 'land' | 'water', isRough: boolean): Partial<Values> {
    const { landscape, triangles } = this;
    if (!landscape) return { count: 0 };
    const stride = isRough ? Math.round(landscape.side / DRAFT_SIDE) : 1;
    const key = `${name} ${landscape.side} ${stride}`;
    if (!triangles.has(key)) {
      const data = landscape.triangles(stride, name);
      const elements = this.regl.elements({ data, type: 'uint32', primitive: 'triangles' });
      triangles.set(key, { elements, count: data.length });
    }
    return { ...this.vertices.attributes, ...triangles.get(key) };
  }
}
