import text from '../../graphs/three-rules.json?raw';
import { wasmBackend } from '../../src/backends/wasm/wasm';
import { setInput } from '../../src/document/edits';
import { parseDocument } from '../../src/document/parse';
import { sampleOf, Survey } from '../../src/simulation/measures';
import { Probe } from '../../src/simulation/probe/probe';
import { Simulation } from '../../src/simulation/simulation';
import { atMostRow, milliseconds, type Row } from '../report';

const AGENTS = 100_000;

/** What measuring and asking take from the frames of a big flock, at the density of "Three rules". */
function measures(): Row[] {
  const flock = setInput(parseDocument(text), 'boids', 'count', AGENTS);
  const world = { ...flock.world, size: [1420, 10, 950] } as const;
  const simulation = new Simulation({ ...flock, world }, { backend: wasmBackend });
  simulation.step(25);
  const sample = sampleOf(simulation);
  const probe = new Probe(simulation, 0);
  const rounds = Array.from({ length: 7 }, (_, id) => {
    const [work, slices] = [new Survey(sample).measure(0), [] as number[]];
    for (let isDone = false; !isDone;) slices.push(timed(() => (isDone = work.next().done!)));
    const whole = slices.reduce((sum, slice) => sum + slice);
    return { whole, longest: Math.max(...slices), asking: timed(() => probe.ask(id)(sample.rows)) };
  });
  simulation.dispose();
  const median = (part: keyof (typeof rounds)[number]): number =>
    rounds.map((round) => round[part]).toSorted((a, b) => a - b)[3]!;
  const agents = `${AGENTS.toLocaleString('en-US')} agents`;
  return [
    atMostRow(
      `The longest pause in taking every measure of ${agents}`,
      median('longest'),
      16,
      ' ms',
      `${milliseconds(median('whole'))} of work in all; longest `,
    ),
    { what: `Asking one of ${agents} why`, measured: milliseconds(median('asking')) },
  ];
}

function timed(work: () => unknown): number {
  const began = performance.now();
  work();
  return performance.now() - began;
}

export default { measures };
