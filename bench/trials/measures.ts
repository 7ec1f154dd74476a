import text from '../../graphs/three-rules.json?raw';
import { wasmBackend } from '../../src/backends/wasm/wasm';
import { setInput } from '../../src/document/edits';
import { parseDocument } from '../../src/document/parse';
import { sampleOf, Measurer } from '../../src/simulation/measures';
import { Probe } from '../../src/simulation/probe/probe';
import { Simulation } from '../../src/simulation/simulation';
import { atMostRow, milliseconds, type Row } from '../report';
import { elapsed, median } from '../timing';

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
    const work = new Measurer(sample).measure(0);
    const slices = [] as number[];
    for (let isDone = false; !isDone;) slices.push(elapsed(() => (isDone = work.next().done!)));
    const whole = slices.reduce((sum, slice) => sum + slice);
    return { whole, longest: Math.max(...slices), asking: elapsed(() => probe.ask(id)(sample.tables)) };
  });
  simulation.dispose();
  const usual = (part: keyof (typeof rounds)[number]): number => median(rounds.map((round) => round[part]));
  const agents = `${AGENTS.toLocaleString('en-US')} agents`;
  return [
    atMostRow(
      `The longest pause in taking every measure of ${agents}`,
      usual('longest'),
      16,
      ' ms',
      `${milliseconds(usual('whole'))} of work in all; longest `,
    ),
    { what: `Asking one of ${agents} why`, measured: milliseconds(usual('asking')) },
  ];
}

export default { measures };
