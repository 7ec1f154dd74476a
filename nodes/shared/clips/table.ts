import { closestName, quote } from '../../../src/sdk';
import {
  AT_REST,
  clipNamed,
  GAITS,
  GraphError,
  IN_THE_AIR,
  kindOf,
  repertoireOf,
  usualRungs,
} from '../../../src/sdk/clips';
import type { ClipFacts, ClipKind, Rung } from '../../../src/sdk/clips';
import { rungsOf, type ChoiceValues, type Performer, type TableInput } from './layout';

/** In body lengths a second, for a clip whose own pace cannot be measured. */
const USUAL_PACES: Partial<Record<ClipKind, number>> = {
  walk: 0.8,
  trot: 1.6,
  run: 2.4,
  sprint: 3.6,
  flap: 6,
  glide: 9,
};
/** In body lengths a second: a slower bird is perched, as the built-in one is. */
const TAKE_OFF = 0.6;
const STIRRING = 0.15;
/** A walk starts at this share of its own pace, since below that a standing clip's feet slide. */
const FIRST_STEP = 0.06;
const NO_RUNG = [-1, 0, -1, 0];

/** The message, for a model whose rig is damaged. */
function repertoireOrFault(performer: Performer): readonly ClipFacts[] | string {
  try {
    return repertoireOf(performer);
  } catch (error) {
    if (error instanceof GraphError) return error.problems[0]!.message;
    throw error;
  }
}

function onlyWalks(clips: readonly ClipFacts[]): boolean {
  return clips.some(({ stride }) => stride > 0) && !clips.some(({ name }) => IN_THE_AIR.includes(kindOf(name)!));
}

/** Whether even the slowest of the usual clips is one of getting about, as the only clip of most birds is. */
function lacksRest(clips: readonly ClipFacts[], flies: boolean): boolean {
  const [slowest] = usualRungs(clips, flies);
  if (!slowest) return false;
  const kind = kindOf(clips[slowest.clip]!.name);
  return kind ? [...IN_THE_AIR, ...GAITS].includes(kind) : flies;
}

function rungsFor({ names }: ChoiceValues, clips: readonly ClipFacts[], flies: boolean): Rung[] {
  if (names.length === 0) return usualRungs(clips, flies);
  const known = clips.map(({ name }) => name);
  return names.map((name) => ({ clip: clipNamed(known, name), coasting: -1 }));
}

/** The speed from which each clip takes over from the one before, in body lengths a second. */
function thresholdsOf(ladder: readonly ClipFacts[]): number[] {
  let slower = 0;
  return ladder.map(({ name, stride, seconds }, rung) => {
    const kind = kindOf(name);
    const isResting = stride === 0 && (AT_REST.includes(kind!) || (rung === 0 && !kind));
    const before = slower;
    const own = stride / seconds || (kind && USUAL_PACES[kind]) || 1;
    slower = isResting && rung === 0 ? 0 : Math.max(own, before * 1.3);
    if (rung === 0) return 0;
    if (before > 0) return Math.sqrt(before * slower);
    if (!IN_THE_AIR.includes(kind!)) return slower * FIRST_STEP;
    return /swim/i.test(name) ? STIRRING : TAKE_OFF;
  });
}

export function clipTable(input: TableInput): { table: Float32Array } {
  const { choices, size, flies } = input;
  const repertoire = repertoireOrFault(input);
  const measured = typeof repertoire === 'string' ? [] : repertoire;
  const clips = [...measured];
  for (const choice of choices.toReversed())
    rungsFor(choice, measured, flies).forEach(({ clip }, rung) => {
      const given = choice.strides?.[rung] ?? 0;
      if (clip >= 0 && given !== 0) clips[clip] = { ...clips[clip]!, stride: Math.max(given / size, 0) };
    });
  const rows = choices.flatMap((choice) => {
    const all = rungsFor(choice, measured, flies);
    const found = all.filter(({ clip }) => clip >= 0);
    const thresholds = thresholdsOf(found.map(({ clip }) => clips[clip]!));
    const ladder = found.map((rung, at) => {
      const given = at > 0 ? choice.speeds?.[all.indexOf(rung) - 1] : undefined;
      return [rung.clip, given ?? thresholds[at]!, rung.coasting, +(given !== undefined)];
    });
    return Array.from({ length: rungsOf(choice) }, (_, rung) => ladder[rung] ?? NO_RUNG);
  });
  const paces = clips.map(({ seconds, stride, footfall }) =>
    stride > 0 ? [0, 1 / stride, footfall, 0] : [1 / seconds, 0, 0, 0],
  );
  const head = [+onlyWalks(clips), +lacksRest(measured, flies), 0, 0];
  return { table: Float32Array.from([head, ...rows, ...paces, [0, 0, 0, 0]].flat()) };
}

function titleOf({ body, model }: Performer): string {
  return model?.data ? `The model ${quote(model.name)}` : `The ${body} body`;
}

/** What is wrong with the names that a node asks for. With `isAnyEnough`, only if none of them is found. */
export function faultInNames(performer: Performer, wanted: readonly string[], isAnyEnough = false): string | undefined {
  const repertoire = repertoireOrFault(performer);
  if (typeof repertoire === 'string') return undefined;
  const names = repertoire.map(({ name }) => name);
  if (names.length === 0)
    return `${titleOf(performer)} has no clips, so this has no effect. Give the Species an animated model, or the body of an animal.`;
  const missing = wanted.filter((name) => clipNamed(names, name) < 0);
  if (missing.length === 0 || (isAnyEnough && missing.length < wanted.length)) return undefined;
  const nearest = missing.length === 1 ? closestName(missing[0]!, names) : undefined;
  const lack =
    missing[0] === '' ? 'Name a clip.' : `${titleOf(performer)} has no clip named ${missing.map(quote).join(' or ')}.`;
  return `${lack}${nearest ? ` Did you mean ${quote(nearest)}?` : ''} Its clips are ${names.join(', ')}.`;
}

/** What is wrong with a species' model as a whole. */
export function faultInModel(
  input: Performer & { readonly isGrounded: boolean },
  isUnguided: boolean,
): string | undefined {
  const clips = repertoireOrFault(input);
  if (typeof clips === 'string') return `${clips} Until then it is drawn still.`;
  if (!input.model?.data) return undefined;
  if (onlyWalks(clips) && !input.isGrounded)
    return 'This model has clips for walking and none for flying, so it runs through the air. Set movement to walk.';
  const [only, ...others] = usualRungs(clips, !input.isGrounded).map(({ clip }) => clips[clip]!);
  const isGuess = isUnguided && only && others.length === 0 && clips.length > 1 && only.stride === 0;
  return isGuess && !IN_THE_AIR.includes(kindOf(only.name)!)
    ? `No clip's name says that it is for moving, so ${quote(only.name)} plays at every speed. Choose among ${clips.map(({ name }) => name).join(', ')} with Clips by Speed or Play Clip.`
    : undefined;
}
