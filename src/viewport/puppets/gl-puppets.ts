import type { Regl } from 'regl';
import { kindOf } from '../../document/rigs/clip-names';
import type { Puppet } from '../../document/rigs/puppet';
import { boxRound } from '../../geometry/triangles';
import { instancesIn, type Instances } from '../../ir/instances';
import { staysLevel, type Look } from '../../ir/scene';
import type { Lens } from '../camera';
import { command, type Draw, type Values } from '../gl/commands';
import { InstanceVertices } from '../gl/instances';
import { BODY_SHAPES, type Body } from '../shapes/bodies';
import { bodyOf } from '../shapes/models';
import { puppetOf } from './puppets';
import { BITMAPS } from './textures';
import { UploadedPuppet } from './uploaded';

/** The share of the triangles that shadows may take on top. */
const SHADOW_SHARE = 0.5;

/** Agents that play clips, and the shadows of their poses. */
export class GlPuppets {
  private readonly uploaded = new Map<Puppet, Map<string, UploadedPuppet>>();
  private readonly likenesses = new WeakMap<Puppet, Body>();
  private readonly passes: Record<'body' | 'shadow', Draw>;
  private readonly closest: InstanceVertices;
  private readonly others: InstanceVertices;

  /** `budget` is the triangles that all the agents of one species may take. */
  constructor(
    private readonly regl: Regl,
    private readonly budget: number,
  ) {
    const posed = ['agent', 'joints', 'puppet'];
    this.passes = {
      body: command(regl, [...posed, 'puppet.vert'], ['facet', 'puppet.frag']),
      // The darker colour wins, so triangles that overlap are no darker than one.
      shadow: command(regl, [...posed, 'surface', 'puppet-shadow.vert'], ['puppet-shadow.frag'], {
        blend: { enable: true, equation: 'min', func: { src: 'one', dst: 'one' } },
        depth: { mask: false, func: '<=' },
      }),
    };
    this.closest = new InstanceVertices(regl);
    this.others = new InstanceVertices(regl);
  }

  /** A frame may be drawn while a new model's textures are still being decoded. */
  isReady(look: Look): boolean {
    return puppetOf(look)?.parts.every(({ texture }) => !texture || BITMAPS.has(texture)) ?? true;
  }

  draws(look: Look): boolean {
    return puppetOf(look) !== undefined;
  }

  /** From afar, a model that flaps is drawn as the built-in bird is, and one that walks upright as the walker. */
  likenessOf(look: Look): Body {
    const puppet = puppetOf(look);
    const own = bodyOf(look);
    if (!puppet || !own.isModel) return own;
    if (!this.likenesses.has(puppet)) {
      const [wide] = boxRound(puppet.rest, 3).size;
      const flaps = wide > 1 && puppet.clips.some(({ name }) => kindOf(name) === 'flap');
      const walks = own.gait === 'strides' && puppet.clips.some(({ stride }) => stride > 0);
      this.likenesses.set(
        puppet,
        flaps || walks ? { ...BODY_SHAPES[flaps ? 'bird' : 'walker'], paint: own.paint } : own,
      );
    }
    return this.likenesses.get(puppet)!;
  }

  keepOnly(looks: readonly Look[]): void {
    for (const [puppet, byClips] of this.uploaded) {
      for (const [clips, each] of byClips) {
        if (looks.some((look) => puppetOf(look) === puppet && String(look.clips) === clips)) continue;
        each.destroy();
        byClips.delete(clips);
      }
      if (byClips.size === 0) this.uploaded.delete(puppet);
    }
  }

  drawShadows(look: Look, agents: InstanceVertices, values: Values): void {
    this.draw('shadow', look, agents, values, this.budget * SHADOW_SHARE);
  }

  /** Where not all can be drawn in full and their places are `known`, the closest still are. */
  drawBodies(
    look: Look,
    agents: InstanceVertices,
    known: Required<Instances> | undefined,
    lens: Lens,
    values: Values,
  ): void {
    const { budget, closest, others } = this;
    const triangles = this.upload(look).levelFor(0, 0).triangles;
    if (!known || agents.count * triangles <= budget) return this.draw('body', look, agents, values, budget);
    const { floats, stride, count } = known;
    const depths = new Float32Array(count).map((_, at) =>
      lens.depthOf(floats[at * stride]!, floats[at * stride + 1]!, floats[at * stride + 2]!),
    );
    const sorted = new Float32Array(floats.length);
    [...depths.keys()]
      .sort((a, b) => depths[a]! - depths[b]!)
      .forEach((from, to) => sorted.set(floats.subarray(from * stride, (from + 1) * stride), to * stride));
    const split = Math.floor(budget / 2 / triangles) * stride;
    closest.fill(instancesIn(sorted.subarray(0, split), stride));
    others.fill(instancesIn(sorted.subarray(split), stride));
    for (const tier of [closest, others]) this.draw('body', look, tier, values, budget / 2);
  }

  private draw(pass: 'body' | 'shadow', look: Look, agents: InstanceVertices, values: Values, budget: number): void {
    const stance = { gait: [0, +staysLevel(look)], isGrounded: +look.grounded };
    for (const part of this.upload(look).levelFor(agents.count, budget).parts)
      this.passes[pass]({ ...values, ...stance, ...part, ...agents.asMeshes, instances: agents.count });
  }

  private upload(look: Look): UploadedPuppet {
    const puppet = puppetOf(look)!;
    const byClips = this.uploaded.get(puppet) ?? this.uploaded.set(puppet, new Map()).get(puppet)!;
    const clips = String(look.clips);
    if (!byClips.has(clips)) byClips.set(clips, new UploadedPuppet(this.regl, puppet, look.clips!));
    return byClips.get(clips)!;
  }
}
