import { defineNode, formatCount, input, type JobDefinition } from '../../src/sdk';
import { seedOf, TEXT_CODE, type ShapeSource } from '../shared/shapes/code';
import { frameOf, SHEET_INPUTS } from '../shared/shapes/sheets';
import { shown } from '../shared/shapes/shown';
import type { TextInput } from '../shared/shapes/text-shape';

const MOST_CHARACTERS = 10_000;

const textJob: JobDefinition<TextInput, ShapeSource> = {
  name: 'text',
  demand: ({ text }) => ({ effort: text.length * 20_000, bytes: text.length * 500 }),
  run: (given) => TEXT_CODE.code.textShape(given),
};

export default defineNode({
  type: 'shape-text',
  title: 'Shape from Text',
  help: 'Even points in the letters of a text, to spawn on or form.',
  keywords: ['word', 'letters', 'font', 'write', 'spell', 'title', 'points'],
  fetches: [TEXT_CODE],
  inputs: {
    text: input.text('Hello', { editor: 'lines', help: 'One line or several, in Latin, Greek or Cyrillic.' }),
    ...SHEET_INPUTS,
    align: input.choice(['centre', 'left', 'right'], { help: 'How several lines stand under each other.' }),
  },
  sizes: { width: 'across', height: 'up' },
  outputs: { shape: 'shape' },
  build(inputs, context) {
    const { text, align, stance } = inputs;
    if (text.length > MOST_CHARACTERS)
      context.fail(`This is longer than the limit of ${formatCount(MOST_CHARACTERS)} characters.`, 'text');
    return {
      shape: shown(
        context.job(textJob, { text, align, stance, frame: frameOf(inputs), seed: seedOf(context) }),
        context,
      ),
    };
  },
});
