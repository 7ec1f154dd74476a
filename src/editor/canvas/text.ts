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
}

/** Draws one line, centred on `y`, and returns its width. */
export function write(context: CanvasRenderingContext2D, text: string, x: number, y: number, style: TextStyle): number {
  const { font, room } = style;
  let shown = text.slice(0, 200);
  for (let length = shown.length; length > 0 && textWidth(context, font, shown) > room;) {
    length = Math.min(length - 1, Math.ceil((length * room) / textWidth(context, font, shown)));
    shown = length > 0 ? `${text.slice(0, length).trimEnd()}…` : '';
  }
  context.font = font;
  context.fillStyle = style.colour;
  context.textAlign = style.align ?? 'left';
  context.textBaseline = 'middle';
  context.fillText(shown, x, y + 0.5);
  return textWidth(context, font, shown);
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
