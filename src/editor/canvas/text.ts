import { titleFont } from './palette';

const NARROWEST = 0.8;
const MOST_REMEMBERED = 5000;
const widths = new Map<string, number>();

/** Measuring is the slow part of drawing text, and the same few words are drawn on every frame. */
export function textWidth(context: CanvasRenderingContext2D, font: string, text: string): number {
  const key = font + text;
  if (!widths.has(key)) {
    if (widths.size > MOST_REMEMBERED) widths.clear();
    context.font = font;
    widths.set(key, context.measureText(text).width);
  }
  return widths.get(key)!;
}

export interface TextStyle {
  readonly font: string;
  readonly colour: string;
  readonly align?: CanvasTextAlign;
  /** Longer text is cut short with an ellipsis. */
  readonly room: number;
  /** A name is narrowed before it is cut, and keeps the number or brackets at its end, which tell twins apart. */
  readonly isName?: boolean;
}

/** Draws one line, centred on `y`, and returns its width. */
export function write(context: CanvasRenderingContext2D, text: string, x: number, y: number, style: TextStyle): number {
  const { font } = style;
  const room = style.isName ? style.room / NARROWEST : style.room;
  let shown = text.slice(0, 200);
  const end = (style.isName && / (\d{1,4}|\(.{1,9}\))$/.exec(shown)?.[0]) || '';
  for (let length = shown.length - end.length; length > 0 && textWidth(context, font, shown) > room;) {
    length = Math.min(length - 1, Math.ceil((length * room) / textWidth(context, font, shown)));
    shown = length > 0 ? `${text.slice(0, length).trimEnd()}…${end}` : '';
  }
  context.font = font;
  context.fillStyle = style.colour;
  context.textAlign = style.align ?? 'left';
  context.textBaseline = 'middle';
  context.fillText(shown, x, y + 0.5, style.room);
  return Math.min(textWidth(context, font, shown), style.room);
}

export function wrapText(context: CanvasRenderingContext2D, font: string, text: string, room: number): string[] {
  return text.split('\n').flatMap((paragraph) => {
    const lines: string[] = [];
    for (const word of paragraph.split(' ')) {
      const longer = `${lines.at(-1)} ${word}`;
      if (lines.length > 0 && textWidth(context, font, longer) <= room) lines[lines.length - 1] = longer;
      else lines.push(word);
    }
    return lines;
  });
}

/** A name in the largest letters, up to `largest`, at which its words fit a box whole. */
export function fittedText(
  context: CanvasRenderingContext2D,
  text: string,
  largest: number,
  width: number,
  height: number,
): { font: string; size: number; lines: string[] } {
  for (let size = Math.floor(Math.min(largest, height)); ; size -= 2) {
    const font = titleFont(size);
    const lines = wrapText(context, font, text.slice(0, 100), width);
    const fits = lines.length * size <= height && lines.every((line) => textWidth(context, font, line) <= width);
    if (fits || size <= 14) return { font, size, lines: lines.slice(0, Math.max(1, Math.floor(height / size))) };
  }
}
