import { defineNode, EASING_NAMES, EASINGS, float, hasVectors, input, world } from '../../src/sdk';
import type { BuildContext, BuiltInputs, Easing, JobDefinition, Key, Vec3 } from '../../src/sdk';
import { KEYED } from '../shared/maths/keyed';
import { lastWhere } from '../shared/maths/tables';

const INPUTS = {
  keys: input.keys(
    [
      [0, 0],
      [5, 1],
      [10, 0],
    ],
    { help: 'Each is a time in seconds, a number or a vector, and perhaps its own easing to the next key.' },
  ),
  loop: input.bool(true),
  easing: input.choice(EASING_NAMES, { help: 'How the value goes on from each key that has no easing of its own.' }),
};

/** Two rows a key: its value and its time, and then the two paces of its easing and whether it holds. */
const keysJob: JobDefinition<{ keys: readonly Key[]; easing: Easing }> = {
  name: 'keys',
  run: ({ keys, easing }) => ({
    table: Float32Array.from(
      keys.flatMap(([time, value, own = easing]) => [
        ...(typeof value === 'number' ? [value, 0, 0] : value),
        time,
        ...(EASINGS[own] ?? [1, 1]),
        EASINGS[own] ? 0 : 1,
        0,
      ]),
    ),
  }),
};

function valueNow({ keys, loop, easing }: BuiltInputs<typeof INPUTS>, context: BuildContext): Vec3 {
  const table = context.job(keysJob, { keys, easing });
  const first = table.row(0);
  const last = table.row(table.rowCount.sub(2));
  const period = last.w.sub(first.w);
  const lapped = world.time.sub(first.w).div(period).fract().mul(period).add(first.w);
  const time = loop.select(lapped, world.time);

  const row = lastWhere(table.rowCount.shiftRight(1).sub(1), (index) => table.row(index.mul(2)).w.le(time)).mul(2);
  const start = table.row(row);
  const { x: leaving, y: arriving, z: holds } = table.row(row.add(1));
  const end = table.row(row.add(2).min(table.rowCount.sub(2)));
  const gone = time.sub(start.w).div(end.w.sub(start.w)).saturate();
  const left = float(1).sub(gone);
  // A cubic with those paces at its ends. At the even pace it adds exactly nothing.
  const bend = leaving.sub(1).mul(left).sub(arriving.sub(1).mul(gone));
  const eased = holds.gt(0).select(0, gone.add(gone.mul(left).mul(bend)));
  return time.ge(last.w).select(last.xyz, start.xyz.mix(end.xyz, eased));
}

const OF_VECTORS = defineNode({
  type: 'keyframes',
  title: 'Keyframes',
  help: '',
  inputs: { ...INPUTS, keys: { ...INPUTS.keys, type: 'vectorKeys' as const } },
  outputs: { value: 'vec3' },
  build: (inputs, context) => ({ value: valueNow(inputs, context) }),
});

export default defineNode({
  type: 'keyframes',
  title: 'Keyframes',
  help: 'A number or a vector that changes with time, from key to key. Its keys show on the timeline, where they can be dragged.',
  formula: 'value = keys(seconds)',
  keywords: ['animate', 'timeline', 'envelope', 'schedule', 'over time', 'easing', 'tween'],
  inputs: INPUTS,
  outputs: { value: 'float' },
  adapt: ({ keys }) =>
    hasVectors(keys)
      ? {
          inputs: OF_VECTORS.inputs,
          outputs: OF_VECTORS.outputs,
          build: (inputs, context) => OF_VECTORS.build(inputs, context),
        }
      : {},
  build(inputs, context) {
    const value = valueNow(inputs, context).x;
    KEYED.set(value, inputs);
    return { value };
  },
});
