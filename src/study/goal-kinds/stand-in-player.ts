// A rule that waits for the player does nothing in a run with none, though it is wired as it should be.
import { STATE } from '../../ir/columns';
import { KEYS } from '../../ir/keys';
import { IDLE_CONTROLS } from '../../simulation/controls';
import type { Simulation } from '../../simulation/simulation';

/** The player comes and goes after so many steps. */
const STEPS_A_VISIT = 20;

export function readsPlayer({ plan }: Simulation): boolean {
  return plan.step.uniforms.some(({ source }) => source.kind === 'builtin' && Object.hasOwn(IDLE_CONTROLS, source.key));
}

/** Has the player of each run stand by an agent of the first, with every key down, or be away. */
export function play(runs: readonly Simulation[], species: number): void {
  const visit = Math.floor(runs[0]!.steps / STEPS_A_VISIT);
  const table = runs[0]!.table(species);
  const living = table.livingRowsById();
  const isHere = visit % 2 === 0 && living.length > 0;
  const [x, y, z] = isHere ? table.vector(living[visit % living.length]!, STATE.position) : [0, 0, 0];
  for (const { controls, plan } of runs) {
    controls.setPlayer(isHere ? [x + 1, y, z] : undefined, [-1, 0, 0]);
    for (const key of KEYS) controls.setKey(key, isHere);
    for (const { source } of plan.step.uniforms) if (source.kind === 'actionNow') controls.act(source.key);
  }
}
