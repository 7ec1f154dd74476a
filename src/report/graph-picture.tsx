// A graph, laid out for paper. What would be too small to read goes on to another sheet.
import type { JSX } from 'preact';
import { library } from '../../nodes';
import type { Pair } from '../document/types';
import { categoryColour, categoryOf, labelOf, wireColour } from '../editor/appearance';
import { blockOf } from '../editor/canvas/block';
import { boundsOf, boxBetween, grown, type Rectangle } from '../editor/canvas/geometry';
import { partsOf } from '../editor/canvas/parts';
import { Router } from '../editor/canvas/routing';
import { pointsOf } from '../editor/canvas/wire-path';
import { pointText } from '../figures/axes';
import { pictureOf, type Picture } from '../figures/figure';
import { FAINT_INK, Text, wrapped, type Style, type TextBlock } from '../figures/text';
import { postOrder } from '../ir/walk';
import type { WireType } from '../sdk/ports';
import type { ShownGraph, ShownInput, ShownNode } from './inputs';

const NODE_WIDTH = 124;
const PADDING = 7;
const COLUMN_GAP = { least: 28, most: 60 };
/** On a page it shrinks to three quarters at most, so that no text is under 7 points. */
export const LARGEST_SHEET = { width: 900, height: 860 } as const;
const MOST_COLUMNS = 6;
const MOST_ON_A_SHEET = 36;
const MOST_SHEETS = 16;
/** The tables have lists, longer values, and every source. */
const LONGEST_VALUE = 90;
const MOST_NAMED_SOURCES = 6;
const TITLE: Style = { size: 12.5, isBold: true };
const ROW: Style = { size: 12.5 };
const FAINT: Style = { ...ROW, colour: FAINT_INK };

interface Row {
  readonly block: TextBlock;
  readonly top: number;
  readonly input?: ShownInput;
  readonly output?: string;
}

interface Card {
  readonly node: ShownNode;
  readonly title: TextBlock;
  readonly rows: readonly Row[];
  readonly height: number;
}

interface Sheet {
  readonly cards: ReadonlyMap<string, Card>;
  readonly boxes: ReadonlyMap<string, Rectangle>;
  readonly fits: boolean;
}

export interface GraphPictures {
  readonly pictures: readonly Picture[];
  /** How many nodes there was no sheet left for. */
  readonly leftOut: number;
}

export function drawGraph({ graph, nodes, title = 'The graph' }: ShownGraph): GraphPictures {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const outputsInUse = new Map(nodes.map(({ id }) => [id, new Set<string>()]));
  for (const { inputs } of nodes)
    for (const { node, output } of inputs.flatMap(({ sources }) => sources)) outputsInUse.get(node)!.add(output);
  const sourcesOf = ({ inputs }: ShownNode): ShownNode[] =>
    inputs.flatMap(({ spec, sources }) => (spec.type === 'species' ? [] : sources.map(({ node }) => byId.get(node)!)));
  const fed = new Set(nodes.flatMap(sourcesOf));
  // Each node follows what feeds it, so a sheet holds whole branches.
  const order: ShownNode[] = [];
  postOrder([...nodes.filter((node) => !fed.has(node)), ...nodes], sourcesOf, (node) => order.push(node));
  // Each species stays with its rules, and the land comes after them.
  const parts = partsOf(graph, library);
  const partOf = new Map(parts.flatMap(({ own }, index) => own.map((id) => [id, index] as const)));
  order.sort((a, b) => (partOf.get(a.id) ?? parts.length) - (partOf.get(b.id) ?? parts.length));

  const pictures: Picture[] = [];
  let start = 0;
  while (start < order.length && pictures.length < MOST_SHEETS) {
    let count = Math.min(MOST_ON_A_SHEET, order.length - start);
    const sheetOf = (length: number): Sheet => layOut(order.slice(start, start + length), outputsInUse);
    while (count > 1 && !sheetOf(count).fits) count--;
    if (start + count < order.length)
      count = cleanestCut(order.slice(start), count, sourcesOf, (length) => sheetOf(length).fits);
    pictures.push(drawSheet(sheetOf(count), title));
    start += count;
  }
  return { pictures, leftOut: order.length - start };
}

/** How many of the nodes to put on the next sheet, so that the fewest wires leave it and it is still a quarter full. */
function cleanestCut(
  nodes: readonly ShownNode[],
  most: number,
  sourcesOf: (node: ShownNode) => ShownNode[],
  fits: (count: number) => boolean,
): number {
  const places = new Map(nodes.map((node, index) => [node, index]));
  const wires = nodes.flatMap((node, to) =>
    sourcesOf(node)
      .filter((source) => places.has(source))
      .map((source) => [places.get(source)!, to]),
  );
  const wiresCutAt = (count: number): number =>
    wires.filter((ends) => Math.min(...ends) < count && Math.max(...ends) >= count).length;
  const cuts = Array.from({ length: Math.ceil((most * 3) / 4) }, (_, less) => ({
    count: most - less,
    wires: wiresCutAt(most - less),
  }));
  return cuts.sort((a, b) => a.wires - b.wires).find(({ count }) => fits(count))?.count ?? most;
}

/** A wire from a Species only names it, and one from another sheet cannot be drawn, so those are written. */
function isDrawn({ spec }: ShownInput, source: string, onSheet: ReadonlySet<string> | Sheet['cards']): boolean {
  return spec.type !== 'species' && onSheet.has(source);
}

function cardOf(node: ShownNode, outputs: ReadonlySet<string>, onSheet: ReadonlySet<string>): Card {
  const { name, definition, inputs } = node;
  const room = NODE_WIDTH - 2 * PADDING;
  const title = wrapped(name.slice(0, 200) + (node.node.muted ? ' (muted)' : ''), room, TITLE);
  const kind = definition?.title ?? node.node.type;
  const declared = Object.keys(definition?.outputs ?? {});
  const firstValues = inputs.filter(({ value }) => value !== undefined).slice(0, 2);
  const textOf = (input: ShownInput): string => {
    const { label, typed, value, sources, spec } = input;
    const written = sources.filter((source) => !isDrawn(input, source.node, onSheet)).map((source) => source.name);
    const named = written.length > MOST_NAMED_SOURCES ? `${written.length} nodes` : written.join(', ');
    if (value === undefined) return written.length > 0 ? `${label} ← ${named}` : label;
    const isList = Array.isArray(typed) && typeof typed[0] === 'object';
    if (isList || value.length > LONGEST_VALUE) return `${label}: …`;
    return spec.editor && spec.type === 'text'
      ? value
      : `${label}: ${spec.unit ? value.replace(` ${spec.unit}`, `\u00a0${spec.unit}`) : value}`;
  };
  const lines: Omit<Row, 'top'>[] = [
    ...(name.toLowerCase().includes(kind.toLowerCase()) ? [] : [{ block: wrapped(kind, room, FAINT) }]),
    ...declared
      .filter((output) => declared.length > 1 && outputs.has(output))
      .map((output) => ({ output, block: wrapped(labelOf(output), room, ROW) })),
    ...inputs
      .filter(
        (input) => input.isSet || input.sources.length > 0 || firstValues.includes(input) || input.name === 'weight',
      )
      .map((input) => ({ input, block: wrapped(textOf(input), room, ROW) })),
  ];
  let height = title.height + (lines.length > 0 ? 9 : 6);
  const rows = lines.map((line) => {
    const top = height;
    height += line.block.height + 2;
    return { ...line, top };
  });
  return { node, title, rows, height: Math.ceil(height) };
}

const PORT_DROP = 8;

function outputHeight({ rows }: Card, output: string): number {
  return (rows.find((row) => row.output === output)?.top ?? 3) + PORT_DROP;
}

function wiresInto(card: Card, cards: Sheet['cards']): { from: string; output: string; fromY: number; toY: number }[] {
  return card.rows.flatMap(({ input, top }) =>
    (input?.sources ?? [])
      .filter(({ node }) => isDrawn(input!, node, cards))
      .map(({ node, output }) => ({
        from: node,
        output,
        fromY: outputHeight(cards.get(node)!, output),
        toY: top + PORT_DROP,
      })),
  );
}

function layOut(nodes: readonly ShownNode[], outputsInUse: ReadonlyMap<string, ReadonlySet<string>>): Sheet {
  const ids = new Set(nodes.map(({ id }) => id));
  const cards = new Map(nodes.map((node) => [node.id, cardOf(node, outputsInUse.get(node.id)!, ids)]));
  const { places, height } = blockOf(
    [...cards].map(([key, card]) => ({ key, height: card.height, wires: wiresInto(card, cards) })),
  );
  const columns = [...new Set([...places.values()].map(([x]) => x))].sort((a, b) => a - b);
  const gap = columns.length < 5 ? COLUMN_GAP.most : COLUMN_GAP.least + (MOST_COLUMNS - columns.length) * 12;
  const boxes = [...places].map(([id, [x, y]]): [string, Rectangle] => [
    id,
    { x: columns.indexOf(x) * (NODE_WIDTH + gap), y, width: NODE_WIDTH, height: cards.get(id)!.height },
  ]);
  return { cards, boxes: new Map(boxes), fits: columns.length <= MOST_COLUMNS && height <= LARGEST_SHEET.height };
}

function drawSheet({ cards, boxes }: Sheet, title: string): Picture {
  const wires = [...cards].flatMap(([id, card]) =>
    wiresInto(card, cards).map(({ from, output, fromY, toY }) => {
      const source = boxes.get(from)!;
      const { x, y } = boxes.get(id)!;
      const type: WireType = cards.get(from)!.node.definition?.outputs[output] ?? 'any';
      const ends = { from: [source.x + NODE_WIDTH, source.y + fromY] as Pair, to: [x, y + toY] as Pair };
      return { ends, colour: wireColour(type, 'light'), isMuted: cards.get(from)!.node.node.muted };
    }),
  );
  const paths = new Router()
    .route(
      wires.map(({ ends }) => ends),
      [...boxes.values()],
    )
    .map(pointsOf);
  const bounds = grown(boundsOf([...boxes.values(), ...paths.flat().map((point) => boxBetween(point, point))])!, 4);
  const content = (
    <g transform={`translate(${pointText(-bounds.x, -bounds.y)})`}>
      {wires.map(({ colour, isMuted }, index) => (
        <path
          d={`M${paths[index]!.map((point) => pointText(...point)).join('L')}`}
          stroke={colour}
          stroke-width={1.4}
          stroke-linejoin="round"
          stroke-dasharray={isMuted ? '3 3' : undefined}
        />
      ))}
      {[...cards].map(([id, card]) => (
        <NodeCard card={card} box={boxes.get(id)!} />
      ))}
      {wires.flatMap(({ ends, colour }) =>
        [ends.from, ends.to].map(([x, y]) => <circle cx={x} cy={y} r={3} fill={colour} />),
      )}
    </g>
  );
  return pictureOf(title, Math.ceil(bounds.width), Math.ceil(bounds.height), content);
}

function NodeCard({ card: { node, title, rows }, box }: { card: Card; box: Rectangle }): JSX.Element {
  const colour = categoryColour(categoryOf(node.node.type, library), 'light');
  const { x, y, width } = box;
  return (
    <>
      <rect {...box} rx={4} fill="#fff" />
      <rect {...box} height={title.height + 6} rx={4} fill={colour} fill-opacity={0.16} />
      <rect {...box} rx={4} stroke={colour} stroke-dasharray={node.node.muted ? '3 3' : undefined} />
      <Text block={title} x={x + PADDING} y={y + 3} />
      {rows.map(({ block, top, output }) =>
        output === undefined ? (
          <Text block={block} x={x + PADDING} y={y + top} />
        ) : (
          <Text block={block} x={x + width - PADDING} y={y + top} anchor="end" />
        ),
      )}
    </>
  );
}
