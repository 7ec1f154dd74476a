import { cpuBackend } from '../../src/simulation/cpu';
import { recastCrowd } from '../baselines/recast-crowd';
import { fasterRow, milliseconds } from '../report';
import { ours, race, type Ours, type Trial } from '../timing';
import { orcaWalkers, walkersOf } from '../walkers';

/** Steps before the timing, in which the walkers get in each other's way. */
const MINGLING = 20;

const TRIALS: Readonly<Record<string, Trial>> = {
  async crowd() {
    const workload = walkersOf(10_000);
    const walkers = (hasForest: boolean): Ours => ours(orcaWalkers(workload, hasForest), cpuBackend(), workload.start);
    const contenders = [
      walkers(false),
      await recastCrowd(workload),
      walkers(true),
      await recastCrowd(workload, true),
    ] as const;
    const trees = contenders[2].simulation
      .scene()
      .scenery.reduce((sum, item) => sum + (item.kind === 'trees' ? item.trees.table.length / 4 : 0), 0);
    for (const contender of contenders) {
      for (let step = 0; step < MINGLING; step++) contender.step();
      if (!contender.velocities().some((speed) => Math.abs(speed) > 0.5)) throw new Error('A crowd does not walk.');
    }
    const [open, recast, wooded, coarse] = race(...contenders);
    return [
      fasterRow(
        "ORCA on the CPU against recast-navigation's crowd, 10,000 walkers at one a square metre",
        open,
        recast,
        3,
      ),
      fasterRow("The same, with recast's coarse sampling of velocities", open, coarse, 3),
      { what: `The same walkers among ${trees.toLocaleString('en')} trees`, measured: milliseconds(wooded) },
    ];
  },
};

export default TRIALS;
