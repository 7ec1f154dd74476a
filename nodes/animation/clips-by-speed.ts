import { bool, defineNode, input, quote } from '../../src/sdk';
import { BLEND_INPUT, CLIP_CODE, clipRule, namesIn, PRECEDENCE } from '../shared/clips/play';

const MOST_CLIPS = 8;

export default defineNode({
  type: 'clips-by-speed',
  title: 'Clips by Speed',
  help: 'Chooses the clip of a model, or the pose of a built-in body, by how fast each agent goes. A Species with an animated model does this by itself, so wire it only to change the choice.',
  formula: 'a clip takes over at the geometric mean of its own speed and that of the one before',
  keywords: ['animation', 'animate', 'pose', 'gait', 'walk cycle', 'blend tree', 'locomotion', 'stride', 'rig', 'skin'],
  fetches: [CLIP_CODE],
  inputs: {
    clips: input.text('', {
      names: 'clips',
      help: 'From the slowest, such as "idle, walk, run". Left empty, they are found by their names.',
    }),
    speeds: input.text('', {
      help: 'The speed in m/s at which each clip after the first takes over, such as "0.1, 2". Left empty, they follow from the strides.',
    }),
    strides: input.text('', {
      help: 'The metres that one round of each clip covers, such as "0, 1.4, 2.5". Where it is 0 or left out, it is measured from the clip.',
    }),
    blend: BLEND_INPUT,
  },
  outputs: { clips: 'clips' },
  build(inputs, context) {
    const names = namesIn(inputs.clips).filter(Boolean);
    if (names.length > MOST_CLIPS)
      context.fail(`This names ${names.length} clips, over the limit of ${MOST_CLIPS}.`, 'clips');
    const numbersIn = (name: 'speeds' | 'strides', most: number): number[] => {
      const numbers = namesIn(inputs[name]).map(Number);
      if (!numbers.every((number) => number >= 0 && number < 1e9))
        context.fail(`This should be numbers of 0 or more with commas between them, not ${quote(inputs[name])}.`, name);
      if (numbers.length > 0 && names.length === 0)
        context.fail('Name the clips that these belong to, in clips.', name);
      if (numbers.length > Math.max(most, 0))
        context.fail(`${names.length} clips take at most ${most} ${name}, not ${numbers.length}.`, name);
      return numbers;
    };
    const speeds = numbersIn('speeds', names.length - 1);
    if (speeds.some((speed, at) => speed < speeds[at - 1]!))
      context.fail('These should rise from each to the next.', 'speeds');
    const choices = [{ when: bool(true), isAlways: true, names, speeds, strides: numbersIn('strides', names.length) }];
    return {
      clips: clipRule(
        { precedence: PRECEDENCE.bySpeed, blend: inputs.blend, choices },
        { input: 'clips', names },
        context,
      ),
    };
  },
});
