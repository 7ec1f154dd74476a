import type { OutputFacts } from '../../compiler/build';
import { NOTE_LINE_HEIGHT } from '../../document/annotations';
import { wireColour } from '../appearance';
import { HEADING_HEIGHT } from './framing';
import type { Rectangle } from './geometry';
import { FRAME_TITLE_HEIGHT } from './hit';
import { fillBox, READABLE_SCALE, strokePath } from './paint-node';
import { FONTS, titleFont, type CanvasColours } from './palette';
import type { CanvasScene, SceneAnnotation } from './scene';
import { wrapText, write } from './text';
import { traceWire, type WirePath } from './wire-path';

type Context = CanvasRenderingContext2D;

export function paintGrid(context: Context, view: Rectangle, scale: number, palette: CanvasColours): void {
  context.fillStyle = palette.background;
  context.fillRect(view.x - 1, view.y - 1, view.width + 2 / scale + 2, view.height + 2 / scale + 2);
  const pitch = 48 * 4 ** Math.max(0, Math.ceil(Math.log2(0.4 / scale) / 2));
  context.fillStyle = palette.grid;
  for (let x = Math.ceil(view.x / pitch) * pitch; x < view.x + view.width; x += pitch) {
    context.fillRect(x, view.y, 1 / scale, view.height);
  }
  for (let y = Math.ceil(view.y / pitch) * pitch; y < view.y + view.height; y += pitch) {
    context.fillRect(view.x, y, view.width, 1 / scale);
  }
}

export interface WireLook {
  readonly facts: OutputFacts;
  readonly palette: CanvasColours;
  readonly scale: number;
  /** In place of its type's. */
  readonly colour?: string;
  readonly opacity?: number;
  readonly isLit?: boolean;
}

const DASHES: Partial<Record<OutputFacts['rate'], number[]>> = { step: [2, 3], sample: [8, 3] };

/** A constant is a thin line, a value per agent a thick one, and a value per neighbour a double one. */
export function paintWire(context: Context, path: WirePath, look: WireLook): void {
  const { facts, palette, scale, colour } = look;
  const isNear = scale >= READABLE_SCALE;
  context.beginPath();
  traceWire(context, path);
  context.globalAlpha = look.opacity ?? 1;
  const width = facts.rate === 'neighbour' ? 4.5 : facts.rate === 'constant' ? 1.5 : 2.2;
  // A line of under one device pixel is drawn several times faster than a wider one.
  const shown = isNear ? width + (colour || look.isLit ? 1 : 0) : (look.isLit ? 2 : 0.95 / devicePixelRatio) / scale;
  context.setLineDash((isNear && DASHES[facts.rate]) || []);
  strokePath(context, colour ?? wireColour(facts.type, palette.theme), shown);
  context.setLineDash([]);
  if (isNear && facts.rate === 'neighbour') strokePath(context, palette.background, 1.5);
  context.globalAlpha = 1;
}

export function paintAnnotation(
  context: Context,
  annotation: SceneAnnotation,
  palette: CanvasColours,
  isSelected: boolean,
): void {
  const { kind, box, text } = annotation;
  const { x, y, width, height } = box;
  const room = width - 20;
  fillBox(context, box, kind === 'frames' ? palette.frame : palette.note, 8);
  strokePath(context, isSelected ? palette.accent : palette.border, isSelected ? 2 : 1);
  if (kind === 'frames') {
    fillBox(context, { ...box, height: FRAME_TITLE_HEIGHT }, palette.frame, [8, 8, 0, 0]);
    write(context, text, x + 10, y + FRAME_TITLE_HEIGHT / 2, { font: FONTS.title, colour: palette.label, room });
  } else {
    const most = Math.floor((height - 12) / NOTE_LINE_HEIGHT);
    const lines = wrapText(context, FONTS.body, text.slice(0, 4000), room);
    for (const [index, line] of lines.slice(0, most).entries()) {
      const shown = index === most - 1 && lines.length > most ? `${line} …` : line;
      write(context, shown, x + 10, y + 16 + index * NOTE_LINE_HEIGHT, {
        font: FONTS.body,
        colour: palette.noteText,
        room,
      });
    }
  }
  context.beginPath();
  for (const inset of [7, 11]) {
    context.moveTo(x + width - inset, y + height - 3);
    context.lineTo(x + width - 3, y + height - inset);
  }
  strokePath(context, `${palette.label}88`, 1);
}

/** From far out, each part has a tinted ground and a heading. */
export function paintZones(context: Context, { zones }: CanvasScene, scale: number, palette: CanvasColours): void {
  const size = Math.min(Math.round(14 / scale), HEADING_HEIGHT - 4);
  for (const { name, box } of zones) {
    fillBox(context, box, palette.frame, 14);
    const style = { font: titleFont(size), colour: palette.text, room: box.width + 40 };
    write(context, name, box.x + 6, box.y - size * 0.6, style);
  }
}

export function paintMarquee(context: Context, box: Rectangle, scale: number, palette: CanvasColours): void {
  fillBox(context, box, `${palette.accent}22`, 0);
  strokePath(context, palette.accent, 1 / scale);
}
