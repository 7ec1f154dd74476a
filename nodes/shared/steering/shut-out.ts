import type { BuildContext, Job, LiveJobDefinition, MotionRule } from '../../../src/sdk';

const CENSUS_SECONDS = 10;

const shutOutJob: LiveJobDefinition<null> = {
  name: 'shut out',
  run(_, census, before) {
    const count = (census?.species ?? []).reduce(
      (all, { reports }) => reports.isShutOut!.reduce((sum, value) => sum + value, all),
      0,
    );
    const who = count === 1 ? 'One agent has' : `${count.toLocaleString('en')} agents have`;
    const warning =
      count > 0
        ? `${who} tried each side of an obstacle on the path, and found no way round. Move the path or the obstacle, or lead them with a planner.`
        : undefined;
    return before && before.warning === warning ? before : { warning };
  },
};

/** The job that warns of agents who cannot get on along a path. Only a species that steers round obstacles has one. */
export function watchForShutOut(rules: readonly MotionRule[], context: BuildContext): Job | undefined {
  const tests = rules.flatMap(({ isShutOut }) => isShutOut ?? []);
  if (tests.length === 0 || !rules.some((rule) => rule.nearest)) return undefined;
  const job = context.liveJob(shutOutJob, null, CENSUS_SECONDS);
  context.report(job, 'isShutOut', tests.reduce((any, holds) => any.or(holds)).toFloat());
  return job;
}
