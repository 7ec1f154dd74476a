import type { OutputFacts } from '../../compiler/build';
import { GROUP_PREFIX, type Json } from '../../document/types';
import { categoryColour, labelOf, wireColour } from '../appearance';
import { clamp } from '../../geometry/clamp';
import { type Rectangle } from './geometry';
import { alarmColour, FONTS, type CanvasColours } from './palette';
import type { Port, SceneNode } from './scene';
import { fieldsOf, FOLD_BUTTON, isVectorRow, LINE_HEIGHT, portTypeOf, TITLE_HEIGHT, type InputRow } from './shape';
import { write } from './text';
import { formatValue, withUnit } from './values';

type Context = CanvasRenderingContext2D;

export interface NodeLook {
  readonly palette: CanvasColours;
  readonly scale: number;
  readonly isSelected: boolean;
  readonly isUnfolded: boolean;
  /** Stands in for the colour of its category. */
  readonly colour?: string;
  readonly thumbnail: ImageBitmap | undefined;
  /** While a wire is dragged, the ports that cannot take it fade. */
  readonly fits: ((port: Port) => boolean) | undefined;
}

const RADIUS = 6;
/** Below this zoom the rows are too small to read, and are left out. */
export const READABLE_SCALE = 0.42;

export function fillBox(context: Context, box: Rectangle, colour: string, radii: number | number[]): void {
  context.fillStyle = colour;
  context.beginPath();
  context.roundRect(box.x, box.y, box.width, box.height, radii);
  context.fill();
}

/** Draws the path that was traced or filled last. */
export function strokePath(context: Context, colour: string, width: number): void {
  context.strokeStyle = colour;
  context.lineWidth = width;
  context.stroke();
}

export function paintNode(context: Context, node: SceneNode, look: NodeLook): void {
  const { palette, scale, isSelected } = look;
  const { width, height } = node.shape;
  const isError = node.problems.some((problem) => problem.severity === 'error');
  const alarm = node.problems.length === 0 ? undefined : isError ? palette.danger : palette.warning;
  const colour = look.colour ?? (node.definition ? categoryColour(node.category, palette.theme) : palette.danger);
  context.globalAlpha = node.data.muted ? 0.45 : 1;
  if (scale < READABLE_SCALE) return paintDistant(context, node, look, alarm ?? colour);

  const isReroute = node.definition?.role === 'reroute';
  const radius = isReroute ? height / 2 : RADIUS;
  fillBox(context, { x: 0, y: 2, width, height }, palette.shadow, radius);
  fillBox(context, { x: 0, y: 0, width, height }, palette.body, radius);
  if (!isReroute) {
    paintTitle(context, node, look, colour);
    for (const { name, y } of node.shape.outputs) {
      if (y < TITLE_HEIGHT) continue;
      const style = { font: FONTS.body, colour: palette.label, align: 'right', room: width - 24 } as const;
      write(context, labelOf(name), width - 12, y, style);
    }
    for (const row of node.shape.inputs) paintRow(context, row, width, palette, colour);
    paintThumbnail(context, node, look.thumbnail);
    if (node.shape.message.length > 0) paintMessage(context, node, alarm ?? palette.label);
  }
  context.setLineDash(node.definition && !node.data.muted ? [] : [5, 3]);
  context.beginPath();
  context.roundRect(0, 0, width, height, radius);
  strokePath(context, isSelected ? palette.accent : (alarm ?? palette.border), isSelected || alarm ? 2 : 1);
  context.setLineDash([]);
  paintPorts(context, node, look);
}

function paintDistant(
  context: Context,
  node: SceneNode,
  { palette, scale, isSelected, thumbnail }: NodeLook,
  colour: string,
): void {
  const { width, height } = node.shape;
  context.fillStyle = isSelected ? palette.accent : palette.body;
  context.fillRect(0, 0, width, height);
  context.fillStyle = colour;
  context.fillRect(0, 0, width, 8);
  paintThumbnail(context, node, thumbnail);
  if (scale < 0.25 || node.definition?.role === 'reroute') return;
  const style = { font: FONTS.distant, colour: isSelected ? palette.background : palette.text, room: width - 12 };
  write(context, node.caption, 6, (node.shape.thumbnail?.y ?? height) / 2 + 4, style);
}

function paintThumbnail(context: Context, { shape: { thumbnail: box } }: SceneNode, picture?: ImageBitmap): void {
  if (!box || !picture) return;
  context.imageSmoothingQuality = 'medium';
  context.drawImage(picture, box.x, box.y, box.width, box.height);
}

function paintTitle(context: Context, node: SceneNode, { palette, isUnfolded }: NodeLook, colour: string): void {
  const { width, height, foldable } = node.shape;
  const lower = height > TITLE_HEIGHT ? 0 : RADIUS;
  const tint = colour + (palette.theme === 'dark' ? '4d' : '33');
  fillBox(context, { x: 0, y: 0, width, height: TITLE_HEIGHT }, tint, [RADIUS, RADIUS, lower, lower]);
  const y = TITLE_HEIGHT / 2;
  const room = (foldable > 0 ? FOLD_BUTTON.x : width - 10) - 10;
  const used = write(context, node.caption, 9, y, { font: FONTS.title, colour: palette.text, room });
  // An id that someone chose tells two nodes of one type apart. One that the editor made up says nothing.
  const isMadeUp =
    node.nodeId.startsWith(node.data.type.replace(GROUP_PREFIX, '')) || node.data.type.startsWith('group-');
  const aside = node.data.muted ? 'muted' : node.data.title || isMadeUp ? '' : node.nodeId;
  const small = { font: FONTS.small, colour: palette.label };
  if (room - used > 30) write(context, aside, 15 + used, y, { ...small, room: room - used - 6 });
  if (foldable === 0) return;
  fillBox(context, FOLD_BUTTON, `${palette.body}99`, 4);
  const middle = FOLD_BUTTON.x + FOLD_BUTTON.width / 2;
  write(context, isUnfolded ? '−' : `+${foldable}`, middle, y, { ...small, align: 'center', room: FOLD_BUTTON.width });
}

function paintRow(context: Context, row: InputRow, width: number, palette: CanvasColours, colour: string): void {
  const { spec, value, y } = row;
  const fields = fieldsOf(row);
  const alarm = alarmColour(row.severity, palette);
  const valueStyle = { font: FONTS.body, colour: alarm ?? palette.text, align: 'right' } as const;
  for (const field of fields) fillBox(context, field, palette.field, 4);
  let right = width - 11;
  const [field] = fields;
  if (!field) {
    const small = { font: FONTS.small, colour: palette.label, align: 'right', room: 60 } as const;
    if (row.wires > 1) right -= write(context, `${row.wires} wires`, right, y, small);
  } else if (isVectorRow(row)) {
    for (const [axis, { x, width: room }] of fields.entries()) {
      const style = { ...valueStyle, font: FONTS.small, align: 'center', room } as const;
      write(context, formatValue((value as Json[])[axis], 3), x + room / 2, y, style);
    }
    right = field.x + 2;
  } else if (typeof value === 'boolean') {
    fillBox(context, { x: right - 20, y: y - 5.5, width: 22, height: 11 }, value ? palette.accent : palette.border, 6);
    fillBox(context, { x: right - (value ? 8 : 19), y: y - 4.5, width: 9, height: 9 }, '#ffffff', 5);
    right -= 22;
  } else if (spec.type === 'colour' && typeof value === 'string' && row.severity !== 'error') {
    fillBox(context, { x: right - 33, y: y - 6.5, width: 36, height: 13 }, palette.border, 4);
    fillBox(context, { x: right - 32, y: y - 5.5, width: 34, height: 11 }, value, 3);
    right -= 36;
  } else {
    if (typeof value === 'number' && spec.range) {
      const part = clamp((value - spec.range[0]) / (spec.range[1] - spec.range[0]) || 0, 0, 1);
      fillBox(context, { ...field, width: field.width * part }, `${colour}38`, 4);
    }
    const text = spec.type === 'choice' ? `${formatValue(value)} ▾` : formatValue(value);
    right -= write(context, typeof value === 'number' ? withUnit(text, spec.unit) : text, right, y, {
      ...valueStyle,
      room: 96,
    });
  }
  const style = { font: FONTS.body, colour: alarm ?? palette.label, room: right - 18 };
  write(context, labelOf(row.name), 14, y, style);
}

function paintMessage(context: Context, { shape }: SceneNode, colour: string): void {
  const { width, message } = shape;
  const height = message.length * LINE_HEIGHT + 8;
  const top = shape.height - height;
  fillBox(context, { x: 0, y: top, width, height }, `${colour}1f`, [0, 0, RADIUS, RADIUS]);
  for (const [index, line] of message.entries()) {
    write(context, line, 7, top + 4 + (index + 0.5) * LINE_HEIGHT, { font: FONTS.small, colour, room: width - 10 });
  }
}

function paintPorts(context: Context, node: SceneNode, { palette, fits }: NodeLook): void {
  const alpha = context.globalAlpha;
  const paint = (
    side: Port['side'],
    name: string,
    y: number,
    facts: OutputFacts,
    isWired: boolean,
    many = false,
  ): void => {
    context.globalAlpha = fits?.({ node: node.nodeId, side, name }) === false ? 0.2 : alpha;
    const colour = wireColour(facts.type, palette.theme);
    context.fillStyle = isWired ? colour : palette.body;
    context.beginPath();
    if (many) context.roundRect(-4, y - 7, 8, 14, 4);
    else tracePort(context, side === 'in' ? 0 : node.shape.width, y, facts.rate);
    context.fill();
    strokePath(context, colour, 1.5);
  };
  for (const { name, spec, y, wires } of node.shape.inputs) {
    const type = portTypeOf(spec);
    if (type) paint('in', name, y, node.arriving.get(name) ?? { type, rate: 'constant' }, wires > 0, spec.many);
  }
  for (const { name, y } of node.shape.outputs)
    paint('out', name, y, node.facts.get(name)!, node.wiredOutputs.has(name));
}

const CORNERS = { step: [3, 0], agent: [4, 0], neighbour: [6, 0], sample: [4, 0.5] } as const;

/** A port's outline shows its rate: a circle, a triangle, a diamond, a hexagon or a square. */
function tracePort(context: Context, x: number, y: number, rate: OutputFacts['rate']): void {
  if (rate === 'constant') return context.arc(x, y, 4, 0, 2 * Math.PI);
  const [corners, turn] = CORNERS[rate];
  for (let corner = 0; corner < corners; corner++) {
    const angle = ((corner + turn) * 2 * Math.PI) / corners;
    context.lineTo(x + 5.2 * Math.cos(angle), y + 5.2 * Math.sin(angle));
  }
  context.closePath();
}
