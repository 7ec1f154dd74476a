import { wireColour } from '../appearance';
import type { Readouts } from './handle';
import { fillBox } from './paint-node';
import { FONTS, type Palette } from './palette';
import type { SceneNode } from './scene';
import { TITLE_HEIGHT } from './shape';
import { widthOf, write } from './text';

const HEIGHT = 16;
/** Zoomed out, a tag above a node grows to stay readable, up to this. */
const MOST_GROWTH = 1.9;
const SMALLEST_SCALE = 0.25;

/** Tags each output with its value: in its own row, or above the node where the port is in the title bar. */
export function paintReadouts(
  context: CanvasRenderingContext2D,
  node: SceneNode,
  readouts: Readouts,
  { palette, scale }: { palette: Palette; scale: number },
): void {
  const { width, height, outputs } = node.shape;
  const colour = readouts.colourOf(node.nodeId);
  context.globalAlpha = 1;
  if (colour && !node.data.muted) fillBox(context, { x: 0, y: 0, width: 4, height }, colour, [6, 0, 0, 6]);
  if (scale < SMALLEST_SCALE) return;
  for (const { name, y } of outputs) {
    const text = readouts.textOf(node.nodeId, name);
    if (text === undefined) continue;
    const isAbove = y < TITLE_HEIGHT;
    const growth = isAbove ? Math.min(Math.max(1, 0.95 / scale), MOST_GROWTH) : 1;
    const isRule = colour !== undefined && name === outputs[0]!.name;
    const tint = isRule ? colour : wireColour(node.facts.get(name)!.type, palette.theme);
    const room = isAbove ? 200 : width - 24 - widthOf(context, FONTS.body, name) - 6;
    const wide = Math.min(widthOf(context, FONTS.small, text), room) + 10;
    context.save();
    context.translate(isAbove ? width : 4 + wide, isAbove ? -2 - (HEIGHT / 2) * growth : y);
    context.scale(growth, growth);
    fillBox(context, { x: -wide, y: -HEIGHT / 2, width: wide, height: HEIGHT }, isRule ? tint : palette.field, 4);
    write(context, text, 5 - wide, 0, { font: FONTS.small, colour: isRule ? palette.background : tint, room });
    context.restore();
  }
}
