import { textSheet } from '../../../src/geometry/places/text';
import type { ShapeSource } from './code';
import { sheetShape } from './sheet-shape';
import type { SheetInput } from './sheets';

export interface TextInput extends SheetInput {
  readonly text: string;
  readonly align: Parameters<typeof textSheet>[1];
}

const MOST_NAMED = 12;

export function textShape({ text, align, ...rest }: TextInput): ShapeSource {
  const { missing, ...sheet } = textSheet(text, align);
  const more = missing.length > MOST_NAMED ? ` and ${missing.length - MOST_NAMED} more` : '';
  const names = missing.slice(0, MOST_NAMED).map((character) => JSON.stringify(character));
  const lack = `The font lacks ${names.join(', ')}${more}, and leaves a gap. It has Latin, Greek and Cyrillic. For other scripts, use Shape from Picture.`;
  if (sheet.width > 0) return { ...sheetShape(sheet, rest), warning: missing.length > 0 ? lack : undefined };
  return { seed: rest.seed, warning: missing.length > 0 ? lack : 'There is no text, so this shape has no points.' };
}
