import type { Regl } from 'regl';
import { rgb } from '../../document/colour';
import { blend } from '../../geometry/vectors';
import { instancesIn, STRIDE } from '../../ir/instances';
import type { Look } from '../../ir/scene';
import { wakingPaceOf } from '../../ir/stillness';
import type { Lens } from '../camera';
import { mirroredLimb, perchLiftOf } from '../shapes/bodies';
import { PLAIN } from '../shapes/mesh';
import { bodyOf } from '../shapes/models';
import type { DrawnSpecies, Frame, InstanceSample } from '../types';
import { command, SEE_THROUGH, type Draw, type Values } from './commands';
import { InstanceVertices } from './instances';
import { Meshes } from './meshes';
import { fitToPoints, type Detail } from './quality';
import { InstanceSampler } from './sampler';
import { Trail } from './trail';

/** The length in CSS pixels below which a body is drawn larger than life, so that it can still be seen. */
const LEAST_PIXELS = 5;
const LEAST_CROWDED_PIXELS = 2.5;
const CROWD = 20_000;
const NO_MESHES = 1e9;
/** A sprite is a poor likeness of a user's model, so that is a mesh from this length in CSS pixels. */
const MODEL_PIXELS = 10;
/** The triangles that a user's model may take for each mesh that the machine can draw. */
const TRIANGLES_A_MESH = 500;

interface Drawn {
  flock: DrawnSpecies;
  readonly all: InstanceVertices;
  readonly near: InstanceVertices;
  readonly trail: Trail;
  sampler?: InstanceSampler;
}

/** Draws the agents: meshes close by, sprites further off, and dots when there are too many for either. */
export class AgentRenderer {
  private readonly drawn: Drawn[] = [];
  private readonly meshes: Meshes;
  private readonly detail: Detail;
  private readonly draws: Record<'body' | 'sprite' | 'dot' | 'shadow' | 'trail' | 'sample', Draw>;
  private nearRows = new Float32Array();
  private time = 0;
  private hasTrails = false;

  constructor(
    private readonly regl: Regl,
    detail: Detail,
  ) {
    this.detail = fitToPoints(detail, regl.limits.pointSizeDims[1]!);
    this.meshes = new Meshes(regl, detail.meshes * TRIANGLES_A_MESH);
    const points = { ...SEE_THROUGH, primitive: 'points' } as const;
    this.draws = {
      body: command(regl, ['agent', 'joints', 'body.vert'], ['facet', 'body.frag']),
      sprite: command(regl, ['agent', 'joints', 'sprite.vert'], ['sprite.frag'], points),
      dot: command(regl, ['agent', 'dot.vert'], ['dot.frag'], points),
      shadow: command(regl, ['agent', 'shadow.vert'], ['shadow.frag'], points),
      trail: command(regl, ['agent', 'trail.vert'], ['trail.frag'], points),
      sample: command(regl, ['sample.vert'], ['sample.frag'], { primitive: 'points', depth: { enable: false } }),
    };
  }

  set(flocks: readonly DrawnSpecies[], time: number): void {
    const { regl, drawn } = this;
    for (const { all, near, trail, sampler } of drawn.splice(flocks.length)) {
      for (const held of [all, near, sampler]) held?.destroy();
      trail.clear();
    }
    flocks.forEach((flock, index) => {
      const each = (drawn[index] ??= {
        flock,
        all: new InstanceVertices(regl),
        near: new InstanceVertices(regl),
        trail: new Trail(regl, this.detail.trailPoints),
      });
      each.flock = flock;
      each.all.fill(flock.instances);
      if (this.hasTrails) each.trail.record(flock.instances, time);
    });
    this.meshes.keepOnly(flocks.flatMap(({ look }) => [bodyOf(look), bodyOf(look).perched ?? bodyOf(look)]));
    this.time = time;
  }

  sample(): InstanceSample[] {
    return this.drawn.map((each) => {
      const { look, instances } = each.flock;
      const { floats, stride } = instances;
      if (floats) return { look, floats, stride, time: this.time };
      each.sampler ??= new InstanceSampler(this.regl, this.draws.sample);
      each.sampler.poll(each.all, this.time);
      return {
        look,
        ...each.sampler.latest,
        stride: STRIDE.plain,
        isOld: each.sampler.latest.fills !== each.all.fills,
      };
    });
  }

  draw({ view, lens, lag }: Frame, shared: Values, pixelRatio: number): void {
    const { draws, detail } = this;
    const total = this.drawn.reduce((sum, { all }) => sum + all.count, 0);
    const prepared = this.drawn.map((each) => {
      const { look } = each.flock;
      const values = { ...shared, ...appearanceOf(look), lag, pixelRatio, pixelScale: lens.scale * pixelRatio };
      return { ...each, values, points: { ...values, ...each.all.asPoints, count: each.all.count } };
    });
    this.hasTrails = view.trails;
    for (const { points, trail, all, values } of prepared) {
      if (total <= detail.shadows) draws.shadow({ ...points, faintestShadow: detail.faintestShadow });
      if (!view.trails) trail.clear();
      for (const { instances, seconds, opacity } of view.trails ? trail.stretches(all, this.time) : [])
        draws.trail({ ...values, ...instances.asPoints, count: instances.count, seconds, opacity });
    }
    // Meshes write depth and sprites do not, so every species' meshes go first.
    const thresholds = prepared.map((each) => this.drawMeshes(each, each.values, lens, pixelRatio));
    prepared.forEach(({ points, all }, index) => {
      const leastPixels = (all.count > CROWD ? LEAST_CROWDED_PIXELS : LEAST_PIXELS) * pixelRatio;
      const draw = all.count > detail.sprites ? draws.dot : draws.sprite;
      draw({ ...points, leastPixels, meshPixels: thresholds[index], screenRight: lens.right, screenUp: lens.up });
    });
  }

  /** Returns the length in canvas pixels from which a body was drawn. */
  private drawMeshes({ flock, all, near }: Drawn, values: Values, lens: Lens, pixelRatio: number): number {
    const { look } = flock;
    const { floats, stride, count } = flock.instances;
    const { detail, meshes } = this;
    let chosen = all;
    let pixels = Math.min(detail.meshPixels, look.model?.data ? MODEL_PIXELS : Infinity);
    if (!floats) {
      // The page cannot know which agents on the GPU are near, so the vertex shader sorts all of them or none.
      const isCloseUp = (look.size * lens.height) / lens.camera.span >= pixels;
      if (count > detail.meshes * (isCloseUp ? 8 : 1)) return NO_MESHES;
    } else {
      while (!this.gatherNear(floats, stride, near, lens, (look.size * lens.scale) / pixels, look.size)) pixels *= 1.3;
      chosen = near;
    }
    const body = bodyOf(look);
    const mesh = meshes.of(body, chosen.count);
    const meshPixels = pixels * pixelRatio;
    this.draws.body({
      ...values,
      colour: rgb(look.colour),
      ...mesh.attributes,
      perched: meshes.of(body.perched ?? body, chosen.count).attributes.position,
      ...chosen.asMeshes,
      count: mesh.count,
      instances: chosen.count,
      meshPixels,
    });
    return meshPixels;
  }

  /** Collects the agents in view that are within a depth. It fails if there are too many. */
  private gatherNear(
    instances: Float32Array,
    stride: number,
    near: InstanceVertices,
    lens: Lens,
    depth: number,
    size: number,
  ): boolean {
    const most = this.detail.meshes * stride;
    if (this.nearRows.length < most) this.nearRows = new Float32Array(most);
    // An agent is drawn a little behind its place, so the shader has the last word on those near the limit.
    const limit = lens.camera.isTop ? depth : depth * 1.05 + size;
    let floats = 0;
    for (let at = 0; at < instances.length; at += stride) {
      const x = instances[at]!;
      const y = instances[at + 1]!;
      const z = instances[at + 2]!;
      if (lens.depthOf(x, y, z) > limit || !lens.sees(x, y, z, size * 2)) continue;
      if (floats === most) {
        if (depth > size * 0.01) return false;
        break;
      }
      this.nearRows.set(instances.subarray(at, at + stride), floats);
      floats += stride;
    }
    near.fill(instancesIn(this.nearRows.subarray(0, floats), stride));
    return true;
  }
}

function appearanceOf(look: Look): Record<string, unknown> {
  const { colour, tintColour, size, grounded } = look;
  const body = bodyOf(look);
  const [red, green, blue, cover] = body.paint ?? PLAIN;
  return {
    size,
    colour: blend(rgb(colour), [red, green, blue], cover),
    tintColour: rgb(tintColour),
    lift: grounded ? body.lift : 0,
    gait: [+(body.gait === 'glides'), +(body.gait === 'strides')],
    wakingPace: wakingPaceOf(look.body),
    perch: [+(body.perched !== undefined), perchLiftOf(look, body)],
    trunk: body.trunk.flat(),
    rightLimb: body.limb.flat(),
    leftLimb: mirroredLimb(body).flat(),
    reach: body.reach,
  };
}
