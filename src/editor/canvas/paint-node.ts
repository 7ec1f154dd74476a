import type { OutputFacts } from '../../compiler/build';
import type { Json } from '../../document/types';
import type { WireType } from '../../sdk/ports';
import { categoryColour, labelOf, wireColour } from '../appearance';
import { clamp } from '../../geometry/clamp';
import { type Rectangle } from './geometry';
import { alarmColour, FONTS, titleFont, type CanvasColours } from './palette';
import type { Port, SceneNode } from './scene';
import { fieldsOf, FOLD_BUTTON, isVectorRow, LINE_HEIGHT, MORE_BUTTON, portTypeOf } from './shape';
import { ROW_HEIGHT, TITLE_HEIGHT, type InputRow } from './shape';
import { fittedText, textWidth, write } from './text';
import { formatValue, withUnit } from './values';

type Context = CanvasRenderingContext2D;

export interface NodeLook {
  readonly palette: CanvasColours;
  readonly scale: number;
  readonly isSelected: boolean;
  /** It feeds the selection, or is fed by it. */
  readonly isLit: boolean;
  readonly opacity: number;
  readonly showsAll: boolean;
  /** Stands in for the colour of its category. */
  readonly colour?: string;
  readonly thumbnail: ImageBitmap | undefined;
  /** While a wire is dragged, the ports that cannot take it fade. */
  readonly fits: ((port: Port) => boolean) | undefined;
}

const RADIUS = 6;
const ARROW = [
  [-3.5, -2],
  [0, 1.5],
  [3.5, -2],
] as const;
/** Below this zoom the rows are too small to read, and are left out. */
export const READABLE_SCALE = 0.5;
/** Below this a name would be under 5 px tall. */
const SMALLEST_NAMED_SCALE = 0.12;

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
  context.globalAlpha = Math.min(node.data.muted ? 0.45 : 1, look.opacity);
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
    for (const row of node.shape.inputs) paintRow(context, node, row, palette, colour);
    paintThumbnail(context, node, look.thumbnail);
    if (node.shape.message.length > 0) paintMessage(context, node, alarm ?? palette.label);
  }
  context.setLineDash(node.definition && !node.data.muted ? [] : [5, 3]);
  context.beginPath();
  context.roundRect(0, 0, width, height, radius);
  const outline = alarm ?? (look.isLit ? `${palette.accent}aa` : palette.border);
  strokePath(context, isSelected ? palette.accent : outline, isSelected ? 2.5 : alarm ? 2 : look.isLit ? 1.5 : 1);
  context.setLineDash([]);
  paintPorts(context, node, look);
}

/** Its name, as large as the box allows, and a dot for each port. */
function paintDistant(context: Context, node: SceneNode, look: NodeLook, colour: string): void {
  const { palette, scale, isSelected, isLit, thumbnail } = look;
  const { width, height, inputs, outputs } = node.shape;
  context.fillStyle = isSelected ? palette.accent : palette.body;
  context.fillRect(0, 0, width, height);
  paintThumbnail(context, node, thumbnail);
  if (!isSelected) {
    context.fillStyle = isLit ? `${palette.accent}66` : `${colour}44`;
    context.fillRect(0, 0, width, thumbnail && node.shape.thumbnail ? node.shape.thumbnail.y : height);
  }
  if (node.problems.length > 0) {
    context.beginPath();
    context.rect(0, 0, width, height);
    strokePath(context, colour, 2.5 / scale);
  }
  if (scale < SMALLEST_NAMED_SCALE || node.definition?.role === 'reroute') return;
  const dot = (x: number, y: number, type: WireType | undefined): void => {
    if (!type) return;
    const side = Math.min(4.5 / scale, ROW_HEIGHT - 3);
    context.fillStyle = wireColour(type, palette.theme);
    context.fillRect(x - side / 2, y - side / 2, side, side);
  };
  for (const { name, spec, y } of inputs) dot(0, y, node.arriving.get(name)?.type ?? portTypeOf(spec));
  for (const { name, y } of outputs) dot(width, y, node.facts.get(name)!.type);

  const room = width - 16;
  const space = node.shape.thumbnail?.y ?? height;
  const { font, size, lines } = fittedText(context, node.caption, Math.min(11.5 / scale, 44), room, space);
  const style = { font, colour: isSelected ? palette.background : palette.text, room, align: 'center' } as const;
  for (const [index, line] of lines.entries()) {
    write(context, line, width / 2, space / 2 + (index + 0.5 - lines.length / 2) * size, style);
  }
}

function paintThumbnail(context: Context, { shape: { thumbnail: box } }: SceneNode, picture?: ImageBitmap): void {
  if (!box || !picture) return;
  context.imageSmoothingQuality = 'medium';
  context.drawImage(picture, box.x, box.y, box.width, box.height);
}

function paintTitle(context: Context, node: SceneNode, { palette, scale, showsAll }: NodeLook, colour: string): void {
  const { width, height, more, isFolded } = node.shape;
  const lower = height > TITLE_HEIGHT ? 0 : RADIUS;
  const tint = colour + (palette.theme === 'dark' ? '4d' : '33');
  fillBox(context, { x: 0, y: 0, width, height: TITLE_HEIGHT }, tint, [RADIUS, RADIUS, lower, lower]);
  const y = TITLE_HEIGHT / 2;
  context.beginPath();
  for (const [dx, dy] of ARROW) context.lineTo(10 + (isFolded ? dy : dx), y + (isFolded ? dx : dy));
  strokePath(context, palette.label, 1.3);
  const left = FOLD_BUTTON.width;
  const room = (more > 0 ? MORE_BUTTON.x - 2 : width - 8) - left;
  // Zoomed out, a name grows as far as its bar has room.
  const fitting = (12.5 * room) / textWidth(context, FONTS.title, node.caption);
  const size = Math.floor(Math.min(11.5 / scale, fitting, 18));
  const font = size > 12.5 ? titleFont(size) : FONTS.title;
  const used = write(context, node.caption, left, y, { font, colour: palette.text, room, isName: true });
  const kind = node.definition?.title ?? '';
  const aside = node.data.muted ? 'muted' : node.caption.includes(kind) ? '' : kind;
  const small = { font: FONTS.body, colour: palette.label, room };
  if (used + 6 + textWidth(context, FONTS.body, aside) <= room) write(context, aside, left + used + 6, y, small);
  if (more === 0) return;
  fillBox(context, MORE_BUTTON, `${palette.body}99`, 4);
  write(context, showsAll ? '−' : `+${more}`, MORE_BUTTON.x + MORE_BUTTON.width / 2, y, { ...small, align: 'center' });
}

function paintRow(context: Context, node: SceneNode, row: InputRow, palette: CanvasColours, colour: string): void {
  const { width } = node.shape;
  const { spec, value, y } = row;
  const fields = fieldsOf(row);
  const alarm = alarmColour(row.severity, palette);
  const valueStyle = { font: FONTS.body, colour: alarm ?? palette.text, align: 'right' } as const;
  for (const field of fields) fillBox(context, field, palette.field, 4);
  let right = width - 11;
  const [field] = fields;
  if (field && row.lines)
    return paintLines(context, row.lines, field, row.severity === 'error' ? palette.danger : palette.text);
  if (!field) {
    const source = node.farSources.get(row.name);
    // A title of its own hides what a maths node does.
    const isFirstOfSum = node.category === 'maths' && node.data.title && row === node.shape.inputs[0];
    const sum = (isFirstOfSum && node.definition?.formula) || '';
    const text = row.wires > 1 ? `${row.wires} wires` : source && source !== labelOf(row.name, spec) ? source : sum;
    const room = right - 26 - textWidth(context, FONTS.body, labelOf(row.name, spec));
    right -= write(context, text, right, y, { font: FONTS.body, colour: `${palette.label}cc`, align: 'right', room });
  } else if (isVectorRow(row)) {
    for (const [axis, { x, width: room }] of fields.entries()) {
      const style = { ...valueStyle, font: FONTS.body, align: 'center', room } as const;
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
    const text =
      spec.type === 'choice' ? `${formatValue(value)} ▾` : spec.type === 'table' ? 'Edit…' : formatValue(value);
    right -= write(context, typeof value === 'number' ? withUnit(text, spec.unit) : text, right, y, {
      ...valueStyle,
      room: 96,
    });
  }
  const style = { font: FONTS.body, colour: alarm ?? palette.label, room: right - 18 };
  write(context, labelOf(row.name, spec), 14, y, style);
}

function paintLines(context: Context, lines: readonly string[], { x, y, width }: Rectangle, colour: string): void {
  const style = { font: FONTS.body, colour, room: width - 8, isName: true };
  for (const [index, line] of lines.entries()) write(context, line, x + 4, y + 3 + (index + 0.5) * LINE_HEIGHT, style);
}

function paintMessage(context: Context, { shape }: SceneNode, colour: string): void {
  const { width, message } = shape;
  const height = message.length * LINE_HEIGHT + 8;
  const top = shape.height - height;
  fillBox(context, { x: 0, y: top, width, height }, `${colour}1f`, [0, 0, RADIUS, RADIUS]);
  for (const [index, line] of message.entries()) {
    write(context, line, 7, top + 4 + (index + 0.5) * LINE_HEIGHT, { font: FONTS.body, colour, room: width - 10 });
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
