import couzinText from '../../graphs/couzin.json?raw';
import vicsekText from '../../graphs/vicsek.json?raw';
import { parseDocument } from '../../src/document/parse';
import type { GraphDocument, Json } from '../../src/document/types';
import { measure } from '../../src/simulation/measures';
import { Simulation } from '../../src/simulation/simulation';
import { describeBand, isWithin, type Band, type Check, type Part } from '../check';
import { checkCrowds } from '../crowds';

// The set-ups follow public reproductions of Vicsek et al. 1995 and Couzin et al. 2002. The bands were measured with
// separate simulations of those set-ups, and are not figures from the papers.

type Order = Readonly<Record<'polarisation' | 'milling', number>>;

const STEPS = 2000;
const SEEDS = [1, 2, 3, 4, 5];

const VICSEK: readonly { noise: number; polarisation: Band }[] = [
  { noise: 0.5, polarisation: { over: 0.97 } },
  { noise: 2, polarisation: { over: 0.73, under: 0.83 } },
  { noise: 3, polarisation: { over: 0.45, under: 0.61 } },
  { noise: 5, polarisation: { under: 0.1 } },
];

const COUZIN: readonly { phase: string; orientation: number; attraction: number; polarisation: Band; milling: Band }[] =
  [
    { phase: 'swarm', orientation: 0, attraction: 14, polarisation: { under: 0.35 }, milling: { under: 0.45 } },
    { phase: 'torus', orientation: 1.5, attraction: 14, polarisation: { under: 0.35 }, milling: { over: 0.7 } },
    {
      phase: 'dynamic parallel',
      orientation: 5,
      attraction: 10,
      polarisation: { over: 0.8, under: 0.96 },
      milling: { under: 0.15 },
    },
    {
      phase: 'highly parallel',
      orientation: 12,
      attraction: 10,
      polarisation: { over: 0.98 },
      milling: { under: 0.15 },
    },
  ];

export default { needsFolder: false, check: checkModels } satisfies Part;

function* checkModels(): Generator<Check | string> {
  yield* checkFlocks();
  yield* checkCrowds();
}

/** Runs the two examples in the papers' own units. Vicsek's mean must lie in its band, and all but one of Couzin's seeds. */
export function* checkFlocks(seeds = SEEDS): Generator<Check> {
  for (const { noise, polarisation } of VICSEK) {
    const document = withInputs(vicsekText, { noise: { value: noise }, steady: { speed: 0.03 } });
    const runs = seeds.map((seed) => meanOrder({ ...document, timeStep: 1, seed }, 1000).polarisation);
    const measured = runs.reduce((sum, run) => sum + run) / runs.length;
    yield {
      passed: isWithin(measured, polarisation),
      report: `Vicsek, η = ${noise}: polarisation ${measured.toFixed(3)} (${describeBand(polarisation)}), the mean of ${runs.map((run) => run.toFixed(3)).join(' ')}`,
    };
  }
  for (const { phase, orientation, attraction, polarisation, milling } of COUZIN) {
    const document = withInputs(couzinText, {
      orientation: { value: orientation },
      attraction: { value: attraction },
      steady: { speed: 3 },
      slowly: { rate: 40 },
      leash: { weight: 0 },
    });
    const runs = seeds.map((seed) => meanOrder({ ...document, timeStep: 0.1, seed }, 500));
    const inside = runs.filter((run) => isWithin(run.polarisation, polarisation) && isWithin(run.milling, milling));
    const list = (name: keyof Order, band: Band): string =>
      `${name} ${runs.map((run) => run[name].toFixed(3)).join(' ')} (${describeBand(band)})`;
    yield {
      passed: inside.length >= runs.length - 1,
      report: `Couzin, ${phase}: ${inside.length} of ${runs.length} seeds; ${list('polarisation', polarisation)}; ${list('milling', milling)}`,
    };
  }
}

export function withInputs(
  text: string,
  changes: Readonly<Record<string, Readonly<Record<string, Json>>>>,
): GraphDocument {
  const document = parseDocument(text);
  const nodes = { ...document.nodes };
  for (const [id, inputs] of Object.entries(changes))
    nodes[id] = { ...nodes[id]!, inputs: { ...nodes[id]!.inputs, ...inputs } };
  return { ...document, nodes };
}

function meanOrder(document: GraphDocument, lastSteps: number): Order {
  const simulation = new Simulation(document);
  simulation.step(STEPS - lastSteps);
  let polarisation = 0;
  let milling = 0;
  for (let step = 0; step < lastSteps; step++) {
    simulation.step();
    const order = measure(simulation, 0, ['polarisation', 'milling']) as Order;
    polarisation += order.polarisation / lastSteps;
    milling += order.milling / lastSteps;
  }
  simulation.dispose();
  return { polarisation, milling };
}
