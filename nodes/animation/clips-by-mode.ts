import { defineNode, input } from '../../src/sdk';
import { MODE_NAMES } from '../shared/clips/mode-names';
import { BLEND_INPUT, CLIP_CODE, clipRule, namesIn, PRECEDENCE } from '../shared/clips/play';

const MOST_CLIPS = 16;
const BY_SPEED = ['', 'auto'];

export default defineNode({
  type: 'clips-by-mode',
  title: 'Clips by Mode',
  help: 'Gives each mode of a Modes node its clip of a model, or its pose of a built-in body. A mode with no clip goes by speed.',
  formula: 'clip = clips[mode]',
  keywords: ['animation', 'animate', 'pose', 'state machine', 'states', 'rig', 'skin'],
  fetches: [CLIP_CODE],
  inputs: {
    mode: input.optional('float', {
      rate: 'agent',
      isNeeded: true,
      help: 'From a Modes node, or any whole number from 0.',
    }),
    clips: input.text('', {
      names: 'clips',
      help: 'One for each mode in order, such as "auto, graze, idle", where auto goes by speed. Left empty, each mode plays the clip of its own name.',
    }),
    blend: BLEND_INPUT,
  },
  outputs: { clips: 'clips' },
  build({ mode, clips, blend }, context) {
    const listed = namesIn(clips);
    const modes = mode && MODE_NAMES.get(mode);
    if (listed.length > MOST_CLIPS)
      context.fail(`This names ${listed.length} clips, over the limit of ${MOST_CLIPS}.`, 'clips');
    if (mode && !modes && listed.length === 0)
      context.warn('The mode does not come straight from a Modes node, so list the clips here.', { input: 'clips' });
    if (modes && listed.length > modes.length)
      context.warn(`This lists ${listed.length} clips, but the modes are only ${modes.join(', ')}.`, {
        input: 'clips',
      });
    const choices = (listed.length > 0 ? listed : (modes ?? [])).flatMap((name, index) =>
      !mode || BY_SPEED.includes(name.toLowerCase()) ? [] : [{ when: mode.add(0.5).floor().eq(index), names: [name] }],
    );
    const check = { input: 'clips', names: choices.flatMap(({ names }) => names), isAnyEnough: listed.length === 0 };
    return { clips: clipRule({ precedence: PRECEDENCE.byMode, blend, choices }, check, context) };
  },
});
