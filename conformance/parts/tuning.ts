import couzinText from '../../graphs/couzin.json?raw';
import type { GraphDocument } from '../../src/document/types';
import { measureRun } from '../../src/study/measure-run';
import { tryRun } from '../../src/study/tuning/try-run';
import { Tuning, type RunPool, type TuningRequest } from '../../src/study/tuning/tuning';
import type { Check, Part } from '../check';
import { withInputs } from './models';

const FRESH_SEEDS = [501, 502, 503, 504, 505];
const ZONES = [
  { input: 'orientation.value', low: 0, high: 14 },
  { input: 'attraction.value', low: 0, high: 15 },
];
const SWARM = { orientation: { value: 0 }, attraction: { value: 14 } };
const PAPER = { steady: { speed: 3 }, slowly: { rate: 40 }, leash: { weight: 0 } };

/** Makes each run on this thread. */
const HERE: RunPool = { size: 1, run: (task) => task({ tryRun } as never), stop() {} };

export default { needsFolder: false, check: checkTuning } satisfies Part;

async function* checkTuning(): AsyncGenerator<Check> {
  const example = withInputs(couzinText, SWARM);
  yield await checkRing('The example, asked for the look', example, { look: 'milling-ring', steps: 1000 });
  const paper = { ...withInputs(couzinText, { ...SWARM, ...PAPER }), timeStep: 0.1 };
  const wants = [{ measure: 'milling', value: 0.9 }];
  yield await checkRing("The paper's units, asked for milling = 0.9", paper, { wants, steps: 1000 });
}

/** The ring is judged by the band of Couzin's torus, and not by the search's own reading of a look. */
export async function checkRing(
  name: string,
  swarm: GraphDocument,
  wish: Partial<TuningRequest> & { readonly steps: number },
): Promise<Check> {
  const ringsIn = (document: GraphDocument): number =>
    FRESH_SEEDS.map((seed) => measureRun({ ...document, seed }, wish.steps, wish.steps / 4).values).filter(
      (values) => values.get('milling')! > 0.7 && values.get('polarisation')! < 0.35,
    ).length;
  const began = process.cpuUsage();
  const tuning = new Tuning(swarm, { free: ZONES, wants: [], ...wish }, HERE);
  const { values, verdict } = (await tuning.search())[0]!;
  const seconds = process.cpuUsage(began).user / 1e6;
  const [before, after] = [ringsIn(swarm), ringsIn(tuning.documentWith(values))];
  return {
    passed: verdict.isMet && before === 0 && after >= 4,
    report: `${name}: zones of ${values.join(' and ')} give a ring on ${after} of 5 fresh seeds (at least 4), and the swarm on ${before}; ${tuning.done} runs, ${seconds.toFixed(0)} s of CPU`,
  };
}
