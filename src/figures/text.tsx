// Text is measured from a table, so that a figure comes out the same with or without a browser.
import type { JSX } from 'preact';
import { printable } from './markup';

/** These three have the same widths. */
export const FONT = 'Helvetica, Arial, Liberation Sans, sans-serif';
export const INK = '#1b1f27';
export const FAINT_INK = '#4d5563';
const LINE_SPACING = 1.25;
/** A longer name would push the figure itself off the page. */
const LONGEST_TEXT = 1000;

/** In hundredths of the font's size, rounded up. */
const WIDTHS = new Map(
  Object.entries({
    23: "ijl'",
    28: ' \u00a0!,./:;I[\\]ft|',
    34: '()-`r{}·²³',
    40: '"*°',
    50: '^Jcksvxyz',
    56: '#$0123456789?L_abdeghnopqu–',
    62: '+<=>~FTZ−±×≤≥',
    67: '&ABEKPSVXY',
    73: 'CDHNRUw',
    78: 'GOQ',
    89: '%Mm',
    102: '@W…—',
  }).flatMap(([width, letters]) => Array.from(letters, (letter) => [letter, Number(width) / 100] as const)),
);

export interface Style {
  readonly size: number;
  readonly isBold?: boolean;
  readonly colour?: string;
}

/** Other letters are taken to be wide, since the font that draws them is not known. */
function widthOfLetter(letter: string): number {
  const known = WIDTHS.get(letter) ?? WIDTHS.get(letter.normalize('NFD')[0]!);
  if (known !== undefined) return known;
  if (/[\p{M}\p{Cf}]/u.test(letter)) return 0;
  if (/\p{Extended_Pictographic}/u.test(letter)) return 1.4;
  return letter < '\u0530' && letter === letter.toLowerCase() ? 0.85 : 1.05;
}

export function widthOf(text: string, { size, isBold }: Style): number {
  let width = 0;
  for (const letter of text) width += widthOfLetter(letter);
  return width * size * (isBold ? 1.12 : 1);
}

/** Lines of text that fit a width. */
export interface TextBlock {
  readonly lines: readonly string[];
  readonly style: Style;
  readonly width: number;
  readonly height: number;
}

/** Breaks between words, and inside a word only where it is too long for a line. */
export function wrapped(text: string, room: number, style: Style): TextBlock {
  const whole = printable(text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}…` : text);
  const lines: string[] = [];
  for (const word of whole.match(/[^ \t\n]+/g) ?? []) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && widthOf(longer, style) <= room) lines[lines.length - 1] = longer;
    else lines.push(...piecesOf(word, room, style));
  }
  const width = Math.max(0, ...lines.map((line) => widthOf(line, style)));
  return { lines, style, width, height: lines.length * style.size * LINE_SPACING };
}

function piecesOf(word: string, room: number, style: Style): string[] {
  const pieces = [''];
  for (const letter of word.match(/\P{M}\p{M}*|\p{M}+/gu)!) {
    if (pieces.at(-1) && widthOf(pieces.at(-1) + letter, style) > room) pieces.push('');
    pieces[pieces.length - 1] += letter;
  }
  return pieces;
}

interface TextProps {
  readonly block: TextBlock;
  readonly x: number;
  /** Of the block's top. */
  readonly y: number;
  readonly anchor?: 'middle' | 'end';
}

export function Text({ block: { lines, style }, x, y, anchor }: TextProps): JSX.Element {
  const { size, isBold, colour = INK } = style;
  return (
    <>
      {lines.map((line, index) => (
        <text
          x={x}
          y={y + size * (index * LINE_SPACING + 0.97)}
          font-size={size}
          font-weight={isBold ? 'bold' : undefined}
          text-anchor={anchor}
          fill={colour}
        >
          {line}
        </text>
      ))}
    </>
  );
}

/** It reads upwards, centred on `y`, and its first line is at `x`. */
export function UprightText({ block, x, y }: Omit<TextProps, 'anchor'>): JSX.Element {
  return (
    <g transform={`translate(${Math.round(x)} ${Math.round(y)}) rotate(-90)`}>
      <Text block={block} x={0} y={0} anchor="middle" />
    </g>
  );
}
