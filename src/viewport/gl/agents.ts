import type { Regl } from 'regl';
import { rgb } from '../../document/colour';
import { blend } from '../../geometry/vectors';
import { instancesIn, STRIDE, type Instances } from '../../ir/instances';
import type { Look } from '../../ir/scene';
import { wakingPaceOf } from '../../ir/stillness';
import type { Lens } from '../camera';
import type { GlPuppets } from '../puppets/gl-puppets';
import { puppetDrawing } from '../puppets/prepared';
import { mirroredLimb, perchLiftOf, type Body } from '../shapes/bodies';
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
const GHOST_PRESENCE = 0.5;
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
  /** What `near` holds, at the start of `nearRows`. */
  nearest?: Required<Instances>;
  nearRows: Float32Array;
  sampler?: InstanceSampler;
}

/** The agents that may be drawn as meshes, and the length in canvas pixels from which one is. */
interface Chosen {
  readonly agents: InstanceVertices;
  readonly meshPixels: number;
}

/** Draws the agents: meshes close by, sprites further off, and dots when there are too many for either. */
export class AgentRenderer {
  private readonly drawn: Drawn[] = [];
  private readonly meshes: Meshes;
  private readonly detail: Detail;
  private readonly draws: Record<'body' | 'ghost' | 'sprite' | 'dot' | 'shadow' | 'trail' | 'sample', Draw>;
  private puppets: GlPuppets | undefined;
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
      ghost: command(regl, ['agent', 'joints', 'body.vert'], ['facet', 'body.frag'], { blend: SEE_THROUGH.blend }),
      sprite: command(regl, ['agent', 'joints', 'sprite.vert'], ['sprite.frag'], points),
      dot: command(regl, ['agent', 'dot.vert'], ['dot.frag'], points),
      shadow: command(regl, ['agent', 'surface', 'shadow.vert'], ['shadow.frag'], points),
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
        nearRows: new Float32Array(),
        trail: new Trail(regl, this.detail.trailPoints),
      });
      each.flock = flock;
      each.all.fill(flock.instances);
      if (this.hasTrails) each.trail.record(flock.instances, time);
    });
    this.meshes.keepOnly(flocks.flatMap(({ look }) => [bodyOf(look), bodyOf(look).perched ?? bodyOf(look)]));
    this.puppets?.keepOnly(flocks.map(({ look }) => look));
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
    const Puppets = puppetDrawing()?.GlPuppets;
    const puppets = (this.puppets ??= Puppets && new Puppets(this.regl, detail.meshes * TRIANGLES_A_MESH));
    const prepared = this.drawn.map((each) => {
      const { look } = each.flock;
      const posed = puppets?.draws(look) ? puppets : undefined;
      const isWaiting = look.clips !== undefined && !puppets?.isReady(look);
      const chosen = isWaiting ? undefined : this.chooseMeshes(each, lens, pixelRatio);
      const meshPixels = chosen?.meshPixels ?? NO_MESHES;
      const appearance = appearanceOf(look, posed?.likenessOf(look) ?? bodyOf(look));
      const values = { ...shared, ...appearance, lag, pixelRatio, pixelScale: lens.scale * pixelRatio, meshPixels };
      return { ...each, posed, chosen, values, points: { ...values, ...each.all.asPoints, count: each.all.count } };
    });
    this.hasTrails = view.trails;
    for (const { flock, posed, chosen, points, trail, all, values } of prepared) {
      const posedPixels = posed ? values.meshPixels : NO_MESHES;
      if (total <= detail.shadows && !flock.look.ghostsOf)
        draws.shadow({ ...points, posedPixels, faintestShadow: detail.faintestShadow });
      if (chosen) posed?.drawShadows(flock.look, chosen.agents, values);
      if (!view.trails) trail.clear();
      for (const { instances, seconds, opacity } of view.trails ? trail.stretches(all, this.time) : [])
        draws.trail({ ...values, ...instances.asPoints, count: instances.count, seconds, opacity });
    }
    // Meshes write depth and sprites do not, so every species' meshes go first.
    for (const {
      flock: { look },
      posed,
      chosen,
      nearest,
      values,
    } of prepared) {
      const own = { ...values, colour: rgb(look.colour) };
      if (chosen && posed) posed.drawBodies(look, chosen.agents, nearest, lens, own);
      else if (chosen) this.drawMeshes(bodyOf(look), chosen.agents, own);
    }
    for (const { points, all } of prepared) {
      const leastPixels = (all.count > CROWD ? LEAST_CROWDED_PIXELS : LEAST_PIXELS) * pixelRatio;
      const draw = all.count > detail.sprites ? draws.dot : draws.sprite;
      draw({ ...points, leastPixels, screenRight: lens.right, screenUp: lens.up });
    }
  }

  private chooseMeshes(drawn: Drawn, lens: Lens, pixelRatio: number): Chosen | undefined {
    const { look, instances } = drawn.flock;
    const { floats, stride, count } = instances;
    const { detail } = this;
    let pixels = Math.min(detail.meshPixels, look.model?.data || look.clips ? MODEL_PIXELS : Infinity);
    drawn.nearest = undefined;
    if (!floats) {
      // The page cannot know which agents on the GPU are near, so the vertex shader sorts all of them or none.
      const isCloseUp = (look.size * lens.height) / lens.camera.span >= pixels;
      return count > detail.meshes * (isCloseUp ? 8 : 1)
        ? undefined
        : { agents: drawn.all, meshPixels: pixels * pixelRatio };
    }
    while (!this.gatherNear(floats, stride, drawn, lens, (look.size * lens.scale) / pixels, look.size)) pixels *= 1.3;
    return { agents: drawn.near, meshPixels: pixels * pixelRatio };
  }

  private drawMeshes(body: Body, agents: InstanceVertices, values: Values): void {
    const mesh = this.meshes.of(body, agents.count);
    this.draws[values.presence === 1 ? 'body' : 'ghost']({
      ...values,
      ...mesh.attributes,
      perched: this.meshes.of(body.perched ?? body, agents.count).attributes.position,
      ...agents.asMeshes,
      count: mesh.count,
      instances: agents.count,
    });
  }

  /** Collects the agents in view that are within a depth. It fails if there are too many. */
  private gatherNear(
    instances: Float32Array,
    stride: number,
    drawn: Drawn,
    lens: Lens,
    depth: number,
    size: number,
  ): boolean {
    const most = this.detail.meshes * stride;
    const room = Math.min(most, instances.length);
    if (drawn.nearRows.length < room) drawn.nearRows = new Float32Array(room);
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
      drawn.nearRows.set(instances.subarray(at, at + stride), floats);
      floats += stride;
    }
    drawn.nearest = instancesIn(drawn.nearRows.subarray(0, floats), stride);
    drawn.near.fill(drawn.nearest);
    return true;
  }
}

function appearanceOf(look: Look, body: Body): Record<string, unknown> {
  const { colour, tintColour, size, grounded } = look;
  const [red, green, blue, cover] = body.paint ?? PLAIN;
  return {
    size,
    presence: look.ghostsOf ? GHOST_PRESENCE : 1,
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
