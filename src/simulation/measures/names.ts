import type { Histogram } from './histograms';

export interface MeasureInfo {
  readonly title: string;
  /** Empty for a pure number. */
  readonly unit: string;
  readonly help: string;
  /** The most that it can be, where that does not depend on the flock. */
  readonly max?: number;
}

/** Stored graphs may have Plot nodes of these names, which keep them. */
const SHAPE_MEASURES = {
  flatness: {
    title: 'Flatness',
    unit: '',
    help: "The flock's width over its thickness: 1 for a ball or a rod, and more for a sheet.",
  },
  elongation: {
    title: 'Elongation',
    unit: '',
    help: "The flock's length over its thickness, or in 2D over its width: 1 for a ball or a disc on the map.",
  },
  levelness: {
    title: 'Levelness',
    unit: '',
    max: 1,
    help: "How upright the flock's thinnest direction is: 1 for a level sheet, and 0 for one that stands on edge.",
  },
} as const satisfies Record<string, MeasureInfo>;

export function isShapeMeasure(name: string): name is keyof typeof SHAPE_MEASURES {
  return Object.hasOwn(SHAPE_MEASURES, name);
}

/** The keys are the names in files and the columns of tables. */
export const MEASURES = {
  polarisation: {
    title: 'Polarisation',
    unit: '',
    max: 1,
    help: 'The length of the mean heading: 1 when all head one way, near 0 when they head every way.',
  },
  milling: {
    title: 'Milling',
    unit: '',
    max: 1,
    help: 'How much they circle their common centre: 1 for a ring that turns one way, near 0 for none.',
  },
  nearestNeighbour: {
    title: 'Nearest neighbour',
    unit: 'm',
    help: 'The mean distance from an agent to the nearest of its own species.',
  },
  groups: {
    title: 'Groups',
    unit: '',
    help: 'How many groups there are. Agents within four body lengths are in one group, and a loner is a group of one.',
  },
  groupSize: { title: 'Mean group size', unit: '', help: 'The agents divided by the groups.' },
  largestGroup: { title: 'Largest group', unit: '', help: 'The agents in the largest group.' },
  speed: { title: 'Speed', unit: 'm/s', help: 'The mean speed.' },
  collisions: {
    title: 'Collisions',
    unit: '',
    help: 'The pairs of bodies that overlap at this moment, of which at least one is of this species.',
  },
  arrivals: { title: 'Arrivals', unit: '', help: 'How many times an agent has reported "arrived" so far.' },
  agents: { title: 'Agents', unit: '', help: 'How many are alive.' },
  ...SHAPE_MEASURES,
} as const satisfies Record<string, MeasureInfo>;

export type MeasureName = keyof typeof MEASURES;
export const MEASURE_NAMES = Object.keys(MEASURES) as readonly MeasureName[];

export function isMeasureName(name: string): name is MeasureName {
  return Object.hasOwn(MEASURES, name);
}

/** By the name of a measure or of a Plot node. NaN where there is nothing to measure, such as a mean over no agents. */
export type Measured = Readonly<Record<string, number>>;

const READING_SECONDS = 0.1;

/** The steps between two readings of a live plot or of a goal. */
export function stepsPerReading(timeStep: number): number {
  return Math.max(1, Math.round(READING_SECONDS / timeStep));
}

export const FIELD_MEASURES = {
  total: { title: 'total', unit: '', help: 'All that the field holds: each value times the area of its cell.' },
  mean: { title: 'mean', unit: '/m²', help: 'The total, divided by the area of the map.' },
  smallest: { title: 'smallest', unit: '/m²', help: 'The value of the emptiest cell.' },
  largest: { title: 'largest', unit: '/m²', help: 'The value of the fullest cell.' },
} as const satisfies Record<string, MeasureInfo>;

export type FieldMeasures = Readonly<Record<keyof typeof FIELD_MEASURES, number>>;

/** By the names of their columns in a table, such as `grass.total`. */
export function fieldColumns(field: string, measures: FieldMeasures): Measured {
  return Object.fromEntries(Object.entries(measures).map(([name, value]) => [`${field}.${name}`, value]));
}

/** The measures of every species and field at one step. */
export interface Reading {
  readonly steps: number;
  readonly time: number;
  readonly species: readonly {
    readonly name: string;
    readonly colour?: string;
    readonly values: Measured;
    readonly histograms?: readonly Histogram[];
  }[];
  /** Their values are `fieldColumns`. */
  readonly fields?: Reading['species'];
}
