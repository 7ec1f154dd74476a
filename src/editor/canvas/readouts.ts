import { clamp } from '../../geometry/clamp';
import { labelOf, wireColour } from '../appearance';
import type { Readouts } from './handle';
import { fillBox, strokePath } from './paint-node';
import { FONTS, type CanvasColours } from './palette';
import type { SceneNode } from './scene';
import { TITLE_HEIGHT } from './shape';
import { textWidth, write } from './text';

const HEIGHT = 15;
const WIDEST = 170;
/** How far a tag above a node reaches into its title bar. */
const SUNK = 3;
/** Zoomed out, a tag above a node grows to stay readable, up to this and as far as there is room. */
const MOST_GROWTH = 1.9;
const SMALLEST_SCALE = 0.25;

/** Tags each output with its value: in its own row, or on top of the node where the port is in the title bar. */
export function paintReadouts(
  context: CanvasRenderingContext2D,
  nodes: readonly SceneNode[],
  readouts: Readouts,
  { palette, scale }: { palette: CanvasColours; scale: number },
): void {
  if (scale < SMALLEST_SCALE) return;
  context.globalAlpha = 1;
  const onTop = nodes.filter(({ nodeId, shape: { outputs } }) =>
    outputs.some(({ name, y }) => y < TITLE_HEIGHT && readouts.textOf(nodeId, name) !== undefined),
  );
  const room = onTop.reduce((least, node) => Math.min(least, gapAbove(node, nodes) + SUNK), Infinity);
  const growth = clamp(Math.min(0.95 / scale, room / HEIGHT), 1, MOST_GROWTH);
  for (const node of nodes) {
    const { width, outputs } = node.shape;
    const colour = readouts.colourOf(node.nodeId);
    for (const { name, y } of node.data.muted ? [] : outputs) {
      const text = readouts.textOf(node.nodeId, name);
      if (text === undefined) continue;
      const isOnTop = y < TITLE_HEIGHT;
      const isRule = colour !== undefined && name === outputs[0]!.name;
      const tint = isRule ? colour : wireColour(node.facts.get(name)!.type, palette.theme);
      const wide = Math.min(textWidth(context, FONTS.body, text), WIDEST) + 10;
      context.save();
      context.translate(node.box.x, node.box.y);
      if (isOnTop) {
        context.translate(width - 6, SUNK - (HEIGHT / 2) * growth);
        context.scale(growth, growth);
      } else {
        // One that is too long for its row hangs out on the left.
        context.translate(Math.min(4 + wide, width - 16 - textWidth(context, FONTS.body, labelOf(name))), y);
      }
      fillBox(context, { x: -wide, y: -HEIGHT / 2, width: wide, height: HEIGHT }, isRule ? tint : palette.field, 4);
      strokePath(context, isRule ? tint : `${tint}66`, 1);
      const style = { font: FONTS.body, colour: isRule ? palette.background : tint, room: WIDEST };
      write(context, text, 5 - wide, 0, style);
      context.restore();
    }
  }
}

function gapAbove({ box }: SceneNode, nodes: readonly SceneNode[]): number {
  let gap = Infinity;
  for (const { box: other } of nodes) {
    const isAbove = other.y < box.y && other.x < box.x + box.width && box.x < other.x + other.width;
    if (isAbove) gap = Math.min(gap, box.y - other.y - other.height);
  }
  return gap;
}
