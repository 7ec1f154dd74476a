import type { Want } from './wish';

/** What a look is read from. None has a unit, so a look means the same at any scale. */
export const TRAITS = {
  polarisation: 'Polarisation',
  localOrder: 'Polarisation among neighbours',
  milling: 'Milling',
  spacing: 'Spacing in body lengths',
  together: 'Share in one group',
  extent: 'Share of the world’s width',
  pace: 'Body lengths a second',
  counterflow: 'Share in the lesser stream',
  laneOrder: 'Lane order',
  passing: 'Share near the other stream',
} as const;

export type Trait = keyof typeof TRAITS;

/** Its name among a run's values. */
export function traitColumn(trait: string): string {
  return `look:${trait}`;
}

/** How far rules see, in body lengths, and factors on the graph's own weights. `nearby` is how far alignment alone sees. */
export interface Guess {
  readonly sight: number;
  readonly nearby?: number;
  readonly alignment: number;
  readonly cohesion: number;
  readonly separation?: number;
}

export interface Look {
  readonly title: string;
  readonly help: string;
  readonly traits: Readonly<Partial<Record<Trait, Omit<Want, 'measure'>>>>;
  /** Where it is often found, in a flock of the three rules. */
  readonly guesses: readonly Guess[];
}

export const LOOKS = {
  'tight-school': {
    title: 'Tight school',
    help: 'Neighbours head one way, about a body length apart, and in one group if they can find each other.',
    guesses: [
      { sight: 7, alignment: 1, cohesion: 2 },
      { sight: 12, alignment: 1, cohesion: 0.7 },
    ],
    traits: {
      localOrder: { atLeast: 0.9, within: 0.04 },
      spacing: { atLeast: 0.5, atMost: 1.5, within: 0.1 },
      milling: { atMost: 0.6, within: 0.05 },
      polarisation: { atLeast: 0.9, within: 0.1, isOptional: true },
      together: { atLeast: 0.9, within: 0.1, isOptional: true },
    },
  },
  'milling-ring': {
    title: 'Milling ring',
    help: 'One group that circles its own centre.',
    guesses: [
      { sight: 14, nearby: 1, alignment: 1, cohesion: 3, separation: 0.4 },
      { sight: 14, nearby: 0.7, alignment: 1, cohesion: 4, separation: 0.4 },
      { sight: 14, nearby: 1, alignment: 0.4, cohesion: 3, separation: 0.4 },
      { sight: 14, nearby: 1.5, alignment: 0.3, cohesion: 1.5 },
      { sight: 20, nearby: 1, alignment: 1, cohesion: 1.5, separation: 0.4 },
    ],
    traits: {
      milling: { atLeast: 0.75, within: 0.05 },
      polarisation: { atMost: 0.35, within: 0.1 },
      spacing: { atLeast: 0.3, within: 0.1 },
      together: { atLeast: 0.8, within: 0.1 },
    },
  },
  'loose-swarm': {
    title: 'Loose swarm',
    help: 'One roomy cloud, in which they head every way.',
    guesses: [
      { sight: 12, alignment: 0, cohesion: 1 },
      { sight: 18, alignment: 0, cohesion: 0.4 },
    ],
    traits: {
      polarisation: { atMost: 0.3, within: 0.05 },
      milling: { atMost: 0.35, within: 0.05 },
      spacing: { atLeast: 1.2, within: 0.15 },
      together: { atLeast: 0.85, within: 0.07 },
      extent: { atMost: 0.75, within: 0.05, isOptional: true },
      pace: { atLeast: 0.2, within: 0.05 },
    },
  },
  lanes: {
    title: 'Lanes',
    help: 'Two streams that pass each other in files.',
    guesses: [],
    traits: {
      laneOrder: { atLeast: 0.8, within: 0.05 },
      counterflow: { atLeast: 0.25, within: 0.05 },
      passing: { atLeast: 0.5, within: 0.1 },
      pace: { atLeast: 0.2, within: 0.05 },
    },
  },
} as const satisfies Record<string, Look>;

export type LookName = keyof typeof LOOKS;
export const LOOK_NAMES = Object.keys(LOOKS) as readonly LookName[];

export function wantsOfLook(look: LookName): Want[] {
  return Object.entries(LOOKS[look].traits).map(([trait, bounds]) => ({ ...bounds, measure: traitColumn(trait) }));
}
