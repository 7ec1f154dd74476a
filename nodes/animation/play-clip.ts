import { defineNode, input } from '../../src/sdk';
import { BLEND_INPUT, CLIP_CODE, clipRule, PRECEDENCE } from '../shared/clips/play';

export default defineNode({
  type: 'play-clip',
  title: 'Play Clip',
  help: 'Plays one clip of a model, or one pose of a built-in body, while a condition holds. It goes before Clips by Mode and Clips by Speed, and of several the first that is wired wins.',
  formula: 'phase ← phase + distance / stride, or else + rate × Δt / the length of the clip',
  keywords: ['animation', 'animate', 'pose', 'action', 'graze', 'perch', 'glide', 'rig', 'skin'],
  fetches: [CLIP_CODE],
  inputs: {
    clip: input.text('idle', { names: 'clip', help: 'The inspector lists the clips of the species that this feeds.' }),
    when: input.bool(true, { rate: 'agent' }),
    blend: BLEND_INPUT,
    rate: input.float(1, { min: 0, range: [0, 4], rate: 'agent', help: 'Speeds up a clip that goes by time.' }),
    stride: input.amount(0, 'm', [0, 5], {
      rate: 'constant',
      whenIdle: 'Set timing to auto.',
      help: "How far one round of the clip carries an agent of the species' size. At 0 it is measured from the clip.",
    }),
    timing: input.choice(['auto', 'time'], {
      help: 'On auto, a clip that has a stride follows the distance covered, and any other goes by time.',
    }),
    repeats: input.bool(true, { rate: 'agent', help: 'Otherwise it plays once, and holds its last pose.' }),
  },
  outputs: { clips: 'clips' },
  build({ clip, when, blend, rate, stride, timing, repeats }, context) {
    const names = [clip.trim()];
    const choices = [{ when, names, strides: [timing === 'time' ? -1 : stride], rate, repeats }];
    return {
      clips: clipRule({ precedence: PRECEDENCE.byCondition, blend, choices }, { input: 'clip', names }, context),
    };
  },
});
