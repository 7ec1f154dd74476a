import type { Problem } from '../../document/problems';
import { getOwn, GROUP_INPUT, type GraphNode, type Json } from '../../document/types';
import { isWire, referencesOf } from '../../document/wires';
import type { NodeDefinition } from '../../sdk/node';
import { isWireType, type InputSpec, type WireType } from '../../sdk/ports';
import { shownSpec } from '../../compiler/slider-spec';
import type { Rectangle } from './geometry';
import { hasThumbnail, THUMBNAIL } from './thumbnails';

export const NODE_WIDTH = 172;
export const TITLE_HEIGHT = 22;
export const ROW_HEIGHT = 19;
export const LINE_HEIGHT = 15;
export const FOLD_BUTTON: Rectangle = { x: 0, y: 0, width: 18, height: TITLE_HEIGHT };
export const MORE_BUTTON: Rectangle = { x: NODE_WIDTH - 37, y: 3, width: 28, height: TITLE_HEIGHT - 6 };
const LISTS = ['points', 'outline', 'curve', 'keys', 'vectorKeys', 'records'];
const REROUTE_WIDTH = 40;
const MESSAGE_COLUMNS = 25;
const MESSAGE_LINES = 5;
const TEXT_LINES = 7;

export interface InputRow {
  readonly name: string;
  readonly spec: InputSpec;
  /** Of the middle of the row. */
  readonly y: number;
  readonly wires: number;
  /** What it holds while unwired. */
  readonly value: Json | undefined;
  readonly severity: Problem['severity'] | undefined;
  /** A text that has an editor of its own, such as a formula, fills as many lines as it needs. */
  readonly lines?: readonly string[];
}

export interface OutputRow {
  readonly name: string;
  readonly type: WireType;
  readonly y: number;
}

/** Where the parts of a node lie, measured from its top left corner. */
export interface NodeLayout {
  readonly width: number;
  readonly height: number;
  readonly inputs: readonly InputRow[];
  readonly outputs: readonly OutputRow[];
  readonly isFolded: boolean;
  /** How many more inputs it shows when asked. */
  readonly more: number;
  readonly message: readonly string[];
  /** Where a terrain node's picture goes. */
  readonly thumbnail: Rectangle | undefined;
}

export interface Circumstances {
  readonly showsAll?: boolean;
  /** In place of what the node says. */
  readonly isFolded?: boolean;
  readonly problems?: readonly Problem[];
  /** The outputs that wires ask it for, which is all that is known of an unknown node's. '' is the first. */
  readonly askedFor?: readonly string[];
  /** Written where a problem would be, if it has none. */
  readonly hint?: string;
}

export function layoutOfNode(
  node: GraphNode,
  definition: NodeDefinition | undefined,
  given: Circumstances = {},
): NodeLayout {
  const { showsAll = false, problems = [], askedFor = [] } = given;
  const isReroute = definition?.role === 'reroute';
  const isFolded = !isReroute && (given.isFolded ?? (node.folded === true && !showsAll));
  const outputs = new Map(Object.entries(definition?.outputs ?? {}));
  for (const name of askedFor)
    if (!outputs.has(name) && (name !== '' || !definition || outputs.size === 0)) outputs.set(name, 'any');
  const [firstOutput] = outputs.keys();
  if (isFolded) {
    const wired = new Set(askedFor.map((name) => name || firstOutput));
    for (const name of outputs.keys())
      if (wired.size > 0 ? !wired.has(name) : name !== firstOutput) outputs.delete(name);
  }
  const specs = new Map(Object.entries(definition?.inputs ?? {}));
  for (const name of Object.keys(node.inputs ?? {})) if (!specs.has(name)) specs.set(name, { type: 'any' });

  const all = [...specs].map(([name, spec]) => {
    const entry = getOwn(node.inputs, name);
    return {
      name,
      spec: shownSpec(node, definition, name, spec),
      wires: referencesOf(entry).length,
      value: isWire(entry) ? spec.default : (entry ?? spec.default),
      severity: severityAt(problems, name),
      lines: spec.type === 'text' && spec.editor ? linesOf(entry ?? spec.default) : undefined,
    };
  });
  const fields = all.filter(({ spec }) => !LISTS.includes(spec.type) && !spec.isForEditor);
  const leading =
    fields.length <= 3 || node.type.startsWith('group') || definition?.role === 'formula' ? fields : fields.slice(0, 2);
  const firstValues = fields.filter(({ value }) => value !== undefined).slice(0, 2);
  const essential = all.filter((row) => {
    const isProminent = leading.includes(row) || firstValues.includes(row) || row.name === 'weight';
    // A slider shows its own range, and leaves its title bar to its name.
    const isRange = definition?.role === 'parameter' && row.name !== 'value';
    const isChosen = !isFolded && !isRange && (isProminent || getOwn(node.inputs, row.name) !== undefined);
    return row.wires > 0 || row.severity !== undefined || (fields.includes(row) && isChosen);
  });

  // A lone output sits in the title bar, which saves a row.
  const outputRows = outputs.size > 1 || !outputs.has(firstOutput!) || node.type === GROUP_INPUT ? outputs.size : 0;
  const rowY = (row: number): number => (isReroute ? TITLE_HEIGHT / 2 : TITLE_HEIGHT + 2 + (row + 0.5) * ROW_HEIGHT);
  const shown = showsAll && !isFolded ? all : essential;
  const rows = outputRows + shown.length;
  const message = isReroute ? [] : wrap(problems[0]?.message ?? given.hint ?? '');
  const extraAbove = (index: number): number => shown.slice(0, index).reduce((sum, row) => sum + extraHeight(row), 0);
  const rowsHeight = rows > 0 ? rows * ROW_HEIGHT + 5 + extraAbove(shown.length) : 0;
  const corner = { x: (NODE_WIDTH - THUMBNAIL.width) / 2, y: TITLE_HEIGHT + rowsHeight + 1 };
  const thumbnail = hasThumbnail(definition) ? { ...corner, ...THUMBNAIL } : undefined;
  const body =
    rowsHeight + (thumbnail ? thumbnail.height + 7 : 0) + (message.length > 0 ? message.length * LINE_HEIGHT + 8 : 0);
  return {
    width: isReroute ? REROUTE_WIDTH : NODE_WIDTH,
    height: TITLE_HEIGHT + (isReroute ? 0 : body),
    inputs: shown.map((row, index) => ({
      ...row,
      y: rowY(outputRows + index) + extraAbove(index) + extraHeight(row) / 2,
    })),
    outputs: [...outputs].map(([name, type], index) => ({
      name,
      type,
      y: outputRows ? rowY(index) : TITLE_HEIGHT / 2,
    })),
    isFolded,
    more: isFolded || (definition?.role === 'parameter' && !showsAll) ? 0 : all.length - essential.length,
    message,
    thumbnail,
  };
}

export function portTypeOf(spec: InputSpec): WireType | undefined {
  return isWireType(spec.type) ? spec.type : undefined;
}

export function isVectorRow({ spec, value }: InputRow): boolean {
  return (spec.type === 'vec3' || spec.type === 'number') && Array.isArray(value) && value.length === 3;
}

/** The boxes that edit a row's value: three for a vector, and none for a row that holds no value. */
export function fieldsOf(row: InputRow): Rectangle[] {
  if (row.wires > 0 || row.value === undefined) return [];
  const height = ROW_HEIGHT - 2 + extraHeight(row);
  const whole = { x: 10, y: row.y - height / 2, width: NODE_WIDTH - 16, height };
  if (!isVectorRow(row)) return [whole];
  return [0, 1, 2].map((axis) => ({ ...whole, x: NODE_WIDTH - 106 + axis * 34, width: 32 }));
}

function extraHeight({ lines }: Pick<InputRow, 'lines'>): number {
  return lines ? (lines.length - 1) * LINE_HEIGHT + 4 : 0;
}

function linesOf(text: unknown): string[] {
  const lines = (typeof text === 'string' ? text.slice(0, 1000) : '')
    .split('\n')
    .flatMap((line) => wrap(line).map((part, index) => (index > 0 ? `  ${part}` : part)));
  return lines.length > TEXT_LINES
    ? [...lines.slice(0, TEXT_LINES - 2), '…', lines.at(-1)!]
    : lines.length > 0
      ? lines
      : [''];
}

function wrap(text: string): string[] {
  const lines = text.match(new RegExp(`\\S.{0,${MESSAGE_COLUMNS - 1}}(?=\\s|$)|\\S{${MESSAGE_COLUMNS}}`, 'g')) ?? [];
  return lines.length > MESSAGE_LINES ? [...lines.slice(0, MESSAGE_LINES - 1), `${lines[MESSAGE_LINES - 1]}…`] : lines;
}

/** Of the worst problem with an input, if it has one. */
export function severityAt(problems: readonly Problem[], input: string): Problem['severity'] | undefined {
  const own = problems.filter((problem) => problem.input === input);
  return (own.find(({ severity }) => severity === 'error') ?? own[0])?.severity;
}
