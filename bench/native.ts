// The one trial that a page cannot run. It needs a C compiler, and scripts/bench.js runs it in Node.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { cpuBackend } from '../src/simulation/cpu';
import { atMostRow, markdownRow, milliseconds } from './report';
import { checkAgreement, elapsed, median, ours } from './timing';
import { RULES, threeRules, workloadOf, type Contender, type Workload } from './workload';

const ROUNDS = 7;
const STEPS = 5;

function nativeRun(program: string, { count, side, start }: Workload): { times: number[]; velocities: Float32Array } {
  const agents = Array.from({ length: count }, (_, id) =>
    [start.positions, start.velocities].flatMap((all) => [...all.subarray(id * 3, id * 3 + 3)]),
  );
  const floats = Float32Array.from([count, side, ...Object.values(RULES)].concat(agents.flat()));
  const input = Buffer.concat([new Uint8Array(floats.buffer), new Uint8Array(STEPS)]);
  const output = new Float32Array(new Uint8Array(execFileSync(program, { input, maxBuffer: 2 ** 30 })).buffer);
  return { velocities: output.subarray(1, 1 + count * 3), times: [...output.subarray(1 + count * 3)] };
}

/** As a row of a Markdown table. */
export function nativeTrial(): string {
  const source = join(import.meta.dirname, 'baselines/native-grid.c');
  const folder = mkdtempSync(join(tmpdir(), 'flockwright-'));
  try {
    const program = join(folder, 'native-grid');
    execFileSync('cc', ['-O3', '-march=native', '-fno-math-errno', source, '-o', program, '-lm']);
    const workload = workloadOf(65_536);
    const graph = ours(threeRules(workload), cpuBackend(), workload.start);
    const { velocities } = nativeRun(program, workload);
    checkAgreement('The C loop', graph, { step() {}, velocities: () => velocities } as Contender);
    const start = graph.simulation.snapshot();
    const rounds = Array.from({ length: ROUNDS }, () => {
      graph.simulation.restore(start);
      const our = Array.from({ length: STEPS - 1 }, () => elapsed(() => graph.step()));
      return { our: median(our), their: median(nativeRun(program, workload).times) };
    });
    const our = median(rounds.map((round) => round.our));
    const their = median(rounds.map((round) => round.their));
    const detail = `${milliseconds(our)} against ${milliseconds(their)}: `;
    return markdownRow(
      atMostRow('One thread against native four-wide C, 65,536 agents', our / their, 1.25, '× its time', detail),
    );
  } finally {
    rmSync(folder, { recursive: true });
  }
}
