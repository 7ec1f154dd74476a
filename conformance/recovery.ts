// Tracks are made by a known graph, some of its values are spoiled, and tuning to the tracks must give its measures back.
import { setInput } from '../src/document/edits';
import type { GraphDocument } from '../src/document/types';
import { readTracks } from '../src/formats/tracks/read';
import { fetchCodeFor } from '../src/simulation/fetch-code';
import { Simulation } from '../src/simulation/simulation';
import { measureRun } from '../src/study/measure-run';
import StudyTasks from '../src/study/tasks';
import { extentOf } from '../src/study/tracks/describe';
import { matchTracks } from '../src/study/tracks/match';
import { placeTracks } from '../src/study/tracks/place';
import { Tuning, type RunPool } from '../src/study/tuning/tuning';

export interface Trial {
  readonly known: GraphDocument;
  readonly steps: number;
  /** By `node.input`: the spoiled value, and the range to search. */
  readonly spoiled: Readonly<Record<string, readonly [value: number, low: number, high: number]>>;
  readonly runs?: number;
  /** Of the Tracks node, if not its default. */
  readonly smoothing?: number;
}

/** Each is a mean over seeds that neither made the tracks nor took part in the search. */
export interface Recovered {
  readonly measure: string;
  readonly known: number;
  /** The least and the most that the known graph gives on those seeds. */
  readonly range: readonly [number, number];
  readonly spoiled: number;
  readonly tuned: number;
}

const FRESH_SEEDS = [9001, 9002, 9003, 9004, 9005, 9006];

/** A run as a tracker would give it: only names, frames and positions, to a millimetre, in centimetres and with z up. */
export function filmed(document: GraphDocument, steps: number): string {
  const simulation = new Simulation(document);
  const lines = [`# framerate: ${1 / simulation.settings.timeStep}`, 'track_id,frame,x (cm),y (cm),z (cm)'];
  for (let frame = 0; frame <= steps; frame++) {
    const { ids, positions } = simulation.agents();
    ids.forEach((id, row) => {
      const [x, y, z] = positions.subarray(row * 3, row * 3 + 3);
      lines.push([`bird ${id}`, frame, ...[x!, -z!, y!].map((metres) => (metres * 100).toFixed(1))].join());
    });
    simulation.step();
  }
  simulation.dispose();
  return lines.join('\n');
}

export async function recover({ known, steps: filmedSteps, spoiled, runs, smoothing }: Trial): Promise<Recovered[]> {
  const entries = Object.entries(spoiled);
  const start = entries.reduce((document, [name, [value]]) => {
    const [id, input] = name.split('.');
    return setInput(document, id!, input!, value);
  }, known);
  const recording = readTracks(filmed({ ...known, seed: 777 }, filmedSteps), { axes: 'z-up' });
  const beside = placeTracks('known.csv', recording, extentOf(recording), start).document;
  await fetchCodeFor(beside);
  const { wants, steps, average } = matchTracks(setInput(beside, 'tracks', 'smoothing', smoothing));

  const tasks = new StudyTasks();
  const pool = { size: 1, stop() {}, run: async (task: (api: StudyTasks) => unknown) => task(tasks) };
  const free = entries.map(([input, [, low, high]]) => ({ input, low, high }));
  const tuning = new Tuning(start, { wants, steps, average, free, runs }, pool as unknown as RunPool);
  const [answer] = await tuning.search();

  const [ofKnown, ofSpoiled, ofTuned] = [known, start, tuning.documentWith(answer!.values)].map((document) =>
    FRESH_SEEDS.map((seed) => measureRun({ ...document, seed }, steps, average).values),
  );
  return wants.map(({ measure }) => {
    const meanOf = (all: typeof ofKnown): number =>
      all!.reduce((sum, each) => sum + each.get(measure)!, 0) / all!.length;
    const each = ofKnown!.map((values) => values.get(measure)!);
    return {
      measure,
      range: [Math.min(...each), Math.max(...each)],
      known: meanOf(ofKnown),
      spoiled: meanOf(ofSpoiled),
      tuned: meanOf(ofTuned),
    };
  });
}

/** Order is from 0 to 1, and must be within 0.1. Any other measure must be within a tenth of itself. */
export function isNear(measure: string, value: number, known: number): boolean {
  return Math.abs(value - known) <= 0.1 * (['polarisation', 'milling'].includes(measure) ? 1 : Math.abs(known));
}

/** One recording is one seed, so it cannot pin a measure more closely than the known graph's own seeds agree. */
export function isRecovered({ measure, known, range: [least, most] }: Recovered, value: number): boolean {
  return isNear(measure, value, known) || (value >= least && value <= most);
}

export function threeRules(count: number, side: number): GraphDocument {
  const neighbours = { from: 'near' };
  return {
    flockwright: 1,
    timeStep: 0.05,
    world: { dimensions: 3, size: [side, side, side], edges: 'wrap' },
    nodes: {
      near: { type: 'neighbours', inputs: { radius: 4 } },
      apart: { type: 'separation', inputs: { neighbours, distance: 2, weight: 6 } },
      align: { type: 'alignment', inputs: { neighbours, weight: 2 } },
      gather: { type: 'cohesion', inputs: { neighbours, weight: 1 } },
      birds: { type: 'species', inputs: { count, minSpeed: 4, steering: { from: ['apart', 'align', 'gather'] } } },
    },
  };
}
