import { bool, float, input, OnDemand, Random, self, vec3, VERTICAL_WEIGHT, world } from '../../../src/sdk';
import type {
  Bool,
  BuildContext,
  ClipChoice,
  ClipRule,
  Float,
  Job,
  JobDefinition,
  Performing,
  Vec3,
} from '../../../src/sdk';
import { remainder } from '../maths/whole-numbers';
import { rungsOf, type Performer, type TableInput } from './layout';

export const CLIP_CODE = new OnDemand(() => import('./table'));

/** Which kind of node is heeded first, whatever the order of the wires. */
export const PRECEDENCE = { byCondition: 0, byMode: 1, bySpeed: 2 } as const;
export const BLEND_INPUT = input.amount(0.25, 's', [0, 2], {
  rate: 'agent',
  help: 'How long one clip takes to fade into the next.',
});

/** A clip is left only this share beyond the speed at which it starts, so that it does not flicker. */
const MARGIN = 0.08;
/** In body lengths a second: with no clip to rest in, a body slows its clip below the one, and holds it below the other. */
const AWAKE = 0.2;
const ASLEEP = 0.05;
const BY_SPEED: ClipChoice = { when: bool(true), names: [] };

const tableJob: JobDefinition<TableInput> = { name: 'clips', run: (given) => CLIP_CODE.code.clipTable(given) };

export function namesIn(list: string): string[] {
  return list.trim() === '' ? [] : list.split(',').map((name) => name.trim());
}

/** A rule whose node warns, on an input, of the names that a species lacks. */
export function clipRule(
  rule: Pick<ClipRule, 'precedence' | 'blend' | 'choices'>,
  check: { readonly input: string; readonly names: readonly string[]; readonly isAnyEnough?: boolean },
  context: BuildContext,
): ClipRule {
  const judge = (performer: Performer): string | undefined =>
    CLIP_CODE.code.faultInNames(performer, check.names, check.isAnyEnough);
  return {
    ...rule,
    play,
    checkFor: ({ body, model }) => context.check<Performer>({ body, model }, check.input, judge),
  };
}

interface Chosen {
  readonly clip: Float;
  readonly rate: Float;
  readonly repeats: Bool;
  readonly blend: Float;
}

/** Birds beat their wings to climb, and otherwise for a few seconds at a time, each in its own. */
function isCoasting(velocity: Vec3): Bool {
  const urge = world.time
    .mul(0.9)
    .add(remainder(self.id, float(997)).mul(2.4))
    .sin();
  return urge.add(velocity.y.div(velocity.length().add(1e-3)).mul(4)).lt(-0.4);
}

/** From 0 at rest to 1 on the move. */
function wakefulness(velocity: Vec3): Float {
  return velocity
    .length()
    .div(self.size)
    .sub(ASLEEP)
    .div(AWAKE - ASLEEP)
    .saturate();
}

/** The clip of the fastest rung that a velocity reaches, or −1 where the choice has none. */
function climb(table: Job, firstRow: number, rungs: number, velocity: Vec3, lift: number, now?: Float): Float {
  const speed = velocity.length();
  const pace = velocity
    .mul(vec3(1, lift, 1))
    .length()
    .div(self.size);
  const rows = Array.from({ length: rungs }, (_, rung) => table.row(firstRow + rung));
  const holds = rows.map(({ x, z }) => (now ? x.eq(now).or(z.eq(now)) : bool(false)));
  return rows.reduce((slower, { x, y, z, w }, rung) => {
    const isAbove = holds.slice(rung).reduce((any, each) => any.or(each));
    const from = now ? y.mul(isAbove.select(1 - MARGIN, 1 + MARGIN)) : y;
    const clip = rungs > 1 ? z.ge(0).and(pace.gt(ASLEEP)).and(isCoasting(velocity)).select(z, x) : x;
    return rung === 0 ? clip : x.ge(0).and(w.gt(0).select(speed, pace).gt(from)).select(clip, slower);
  }, float(-1));
}

function play(wired: readonly ClipRule[], species: Performing, context: BuildContext): ReturnType<ClipRule['play']> {
  const { body, model, size, isGrounded, flies, next } = species;
  const rules = [...new Set(wired)].sort((a, b) => a.precedence - b.precedence);
  const choices = [
    ...rules.flatMap(({ choices: own, blend }) => own.map((choice) => ({ ...choice, blend }))),
    { ...BY_SPEED, blend: rules[0]!.blend },
  ];
  const values = choices.map(({ names, speeds, strides }) => ({ names, speeds, strides }));
  const table = context.job(tableJob, { body, model, size, flies, choices: values });
  context.check<Performer & { isGrounded: boolean }>({ body, model, isGrounded }, 'model', (now) =>
    CLIP_CODE.code.faultInModel(
      now,
      choices.every(({ names }) => names.length === 0),
    ),
  );
  if (rules.filter(({ choices: own }) => own.some(({ isAlways }) => isAlways)).length > 1)
    context.warn('Only the first Clips by Speed is heeded. List all the clips in one.', { input: 'clips' });

  let rows = 1;
  const firstRows = choices.map((choice) => (rows += rungsOf(choice)) - rungsOf(choice));
  const choose = (velocity: Vec3, now?: Float): Chosen =>
    choices.reduceRight<Chosen>(
      (later, choice, at) => {
        const clip = climb(table, firstRows[at]!, rungsOf(choice), velocity, isGrounded ? 0 : VERTICAL_WEIGHT, now);
        const applies = choice.when.and(clip.ge(0));
        const tempo = choice.names.length > 0 ? float(1) : table.row(0).y.gt(0).select(wakefulness(velocity), 1);
        return {
          clip: applies.select(clip, later.clip),
          rate: applies.select(tempo.mul(choice.rate ?? 1), later.rate),
          repeats: applies.select(choice.repeats ?? bool(true), later.repeats),
          blend: applies.select(choice.blend, later.blend),
        };
      },
      { clip: float(0), rate: float(1), repeats: bool(true), blend: float(0) },
    );
  const factsOf = (clip: Float): { perSecond: Float; perLength: Float; footfall: Float } => {
    const { x, y, z } = table.row(clip.toInt().add(rows));
    return { perSecond: x, perLength: y, footfall: z };
  };

  const offbeat = Random.byAgent(`${context.key} clips`).uniform();
  const first = choose(self.velocity);
  const clip = context.playing('clip', first.clip);
  const phase = context.playing('phase', first.repeats.select(offbeat, 0));
  const blend = context.playing('blend', float(1));
  const rate = context.playing('rate', float(0));
  const previousClip = context.playing('previousClip', first.clip);
  const previousPhase = context.playing('previousPhase', float(0));

  const wanted = choose(next.velocity, clip.value);
  // Only two clips are ever mixed, so a third waits for their blend to end.
  const switches = wanted.clip.eq(clip.value).not().and(blend.value.ge(1));
  const now = switches.select(wanted.clip, clip.value);
  const isWanted = now.eq(wanted.clip);
  const lengths = distanceCovered(next).div(self.size);
  const advance = (of: Float, tempo: Float | number): Float =>
    factsOf(of).perLength.mul(lengths).add(factsOf(of).perSecond.mul(tempo).mul(world.timeStep));

  const left = factsOf(clip.value);
  const taken = factsOf(wanted.clip);
  // The same foot stays down from one gait to the next, and a first step starts with both legs under the body.
  const inStep = taken.footfall.add(left.perLength.gt(0).select(phase.value.sub(left.footfall), 0));
  const start = wanted.repeats.select(taken.perLength.gt(0).select(inStep, offbeat).fract(), 0);
  const from = switches.select(start, phase.value);
  const step = advance(now, isWanted.select(wanted.rate, 1));
  const goesRound = isWanted.select(wanted.repeats, from.lt(1));
  const reached = goesRound.select(from.add(step).fract(), from.add(step).saturate());
  const fading = switches.select(clip.value, previousClip.value);
  const faded = switches.select(phase.value, previousPhase.value);
  clip.keep(now);
  phase.keep(reached);
  rate.keep(goesRound.select(step, reached.sub(from)).div(world.timeStep));
  blend.keep(
    switches
      .select(0, blend.value)
      .add(world.timeStep.div(wanted.blend.max(world.timeStep)))
      .min(1),
  );
  previousClip.keep(fading);
  previousPhase.keep(faded.lt(1).select(faded.add(advance(fading, 1)).fract(), 1));
  return { names: [...new Set(choices.flatMap(({ names }) => names))], onlyWalks: table.row(0).x.gt(0) };
}

/** Over the ground on this step, and negative for a step backwards. A jump across the world's edge counts as a usual step. */
function distanceCovered({ position, velocity, facing }: Performing['next']): Float {
  const moved = position.sub(self.position).flat();
  const usual = velocity.flat().mul(world.timeStep);
  const hasJumped = moved.length().gt(usual.length().mul(2).add(self.size));
  const step = hasJumped.select(usual, moved);
  return step.length().mul(step.dot(facing).lt(0).select(-1, 1));
}
