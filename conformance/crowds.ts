import type { Check } from './check';
import { circleSwap, loneWalker, roundTheCorner } from './crowd-scenes';

const SEEDS = [1, 2, 3];
/** J/kg a metre, at the best speed for a power of 2.23 + 1.26 v² (Guy et al. 2010). */
const LEAST_ENERGY = 2 * Math.sqrt(2.23 * 1.26);

export function* checkCrowds(): Generator<Check | string> {
  for (const seed of SEEDS) {
    const { steps, overlap } = circleSwap(seed);
    yield {
      passed: steps <= 4600 && overlap <= 0.0011,
      report: `ORCA's circle, seed ${seed}: ${steps} steps (RVO2 2,558–4,600), ${(overlap * 100).toFixed(3)}% of agent-steps overlap (RVO2 0.04–0.11%)`,
    };
  }
  const { seconds, energy } = loneWalker();
  yield { passed: seconds >= 26 && seconds <= 34, report: `RiMEA 1: 40 m in ${seconds.toFixed(1)} s (26–34)` };
  yield {
    passed: Math.abs(energy / LEAST_ENERGY - 1) <= 0.02,
    report: `Least effort: ${energy.toFixed(3)} J/kg a metre (within 2% of ${LEAST_ENERGY.toFixed(3)})`,
  };
  const corner = roundTheCorner();
  yield {
    passed: corner.seconds < Infinity && corner.clearance >= 0,
    report: `RiMEA 6: 20 people round the corner in ${corner.seconds.toFixed(1)} s, no body nearer a wall's middle than ${corner.clearance.toFixed(3)} m (0 or more)`,
  };
}
