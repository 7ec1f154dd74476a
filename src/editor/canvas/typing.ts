import { updateAnnotation } from '../../document/annotations';
import { setInput, updateNode } from '../../document/edits';
import { putGroup, renamePort, type PortPlace } from '../../document/grouping';
import { GROUP_PREFIX, getOwn, type Json, type Pair } from '../../document/types';
import { clamp } from '../../geometry/clamp';
import { labelOf } from '../appearance';
import { ownFieldFor } from '../node-tools';
import { readTyped } from '../panels/fields/typed-number';
import { boxBetween, type Rectangle } from './geometry';
import { FRAME_TITLE_HEIGHT, type FieldHit } from './hit';
import type { SceneAnnotation, SceneNode } from './scene';
import { fieldsOf, isVectorRow, TITLE_HEIGHT } from './shape';
import { formatValue } from './values';
import type { GraphView } from './view';

const TYPED = ['float', 'vec3', 'number', 'text', 'colour'];
const CARD = { narrowest: 290, widest: 460, gap: 12 };

function onCanvas(
  { surface: { ds } }: GraphView,
  { x, y, width, height }: Rectangle,
  [dx, dy]: Pair = [0, 0],
): Rectangle {
  const corner = (across: number, down: number): Pair => ds.convertOffsetToCanvas([x + dx + across, y + dy + down]);
  return boxBetween(corner(0, 0), corner(width, height));
}

/** A value leaves the layout alone, so that changing one changes one line of the file. */
export function setValue(
  view: GraphView,
  { node, row }: Omit<FieldHit, 'axis'>,
  value: Json | undefined,
  gesture?: string,
): void {
  view.store.editGraph((graph) => {
    const before = getOwn(getOwn(graph.nodes, node.nodeId)?.inputs, row.name);
    const isSame =
      JSON.stringify(value) === JSON.stringify(value === undefined ? before : (before ?? row.spec.default));
    return isSame ? graph : setInput(graph, node.nodeId, row.name, value);
  }, gesture);
}

/** Flips a switch, lists a choice's options, or opens a box to type in. With no axis, a vector is typed whole. */
export function editValue(view: GraphView, field: Omit<FieldHit, 'axis'>, axis?: number): void {
  if (!view.mayEdit()) return;
  const { node, row } = field;
  const { spec, value } = row;
  if (ownFieldFor(view.store, spec)) return void editOwnField(view, node);
  const title = labelOf(row.name, spec);
  const fields = fieldsOf(row);
  const part = isVectorRow(row) ? axis : undefined;
  const box = onCanvas(view, fields[part ?? 0]!, [node.box.x, node.box.y]);
  if (spec.type === 'bool') return setValue(view, field, value !== true);
  if (spec.type === 'choice') {
    const choices = (spec.options ?? []).map((option) => ({
      label: option,
      aside: option === value ? '✓' : undefined,
      run: () => setValue(view, field, option),
    }));
    view.popup.value = { kind: 'menu', title, at: [box.x, box.y + box.height], choices };
  } else if (TYPED.includes(spec.type)) {
    const numbers = [part === undefined ? value : (value as Json[])[part]].flat();
    const isColour = spec.type === 'colour' && /^#[\da-f]{6}$/i.test(formatValue(value));
    view.popup.value = {
      kind: isColour ? 'colour' : 'line',
      title,
      box: isVectorRow(row) && part === undefined ? { ...box, width: box.width * 3.2 } : box,
      text: numbers.map((number) => formatValue(number, 15)).join('; '),
      accept: (text) => setValue(view, field, readTyped(spec, text, value, part), 'typing'),
    };
  } else view.host.onMessage(`${title} is edited in the inspector.`);
}

/** Opens the field that a feature brings for one of a node's inputs. Returns false if there is none. */
export function editOwnField(view: GraphView, { nodeId: id, definition }: SceneNode): boolean {
  const [input] = Object.entries(definition?.inputs ?? {}).find(([, spec]) => ownFieldFor(view.store, spec)) ?? [];
  if (input === undefined) return false;
  if (view.mayEdit()) view.popup.value = { kind: 'own', id, input };
  return true;
}

/** Where on the canvas the card of a node's own field goes. */
export function cardBeside(view: GraphView, { box }: SceneNode): { at: Pair; width: number } {
  const { x: left, y, width: own } = onCanvas(view, box);
  const right = view.surface.width - left - own;
  const width = clamp(Math.max(left, right) - 2 * CARD.gap, CARD.narrowest, CARD.widest);
  // On the right it leaves the node's ports in sight.
  const x = right >= Math.min(left, width + 2 * CARD.gap) ? left + own + CARD.gap : left - width - CARD.gap;
  return { at: [x, y], width };
}

/** A group's name belongs to the group, so that the breadcrumbs and the search show it too. */
export function rename(view: GraphView, node: SceneNode): void {
  if (!view.mayEdit()) return;
  const { store } = view;
  const name = node.data.type.slice(GROUP_PREFIX.length);
  const isGroupName = node.data.type.startsWith(GROUP_PREFIX) && node.definition && !node.data.title;
  view.popup.value = {
    kind: 'line',
    title: 'Name',
    box: onCanvas(view, { ...node.box, height: TITLE_HEIGHT }),
    text: node.caption,
    accept(text) {
      const title = text.trim() || undefined;
      if (isGroupName) store.edit((document) => putGroup(document, name, { ...getOwn(document.groups, name)!, title }));
      else store.editGraph((graph) => updateNode(graph, node.nodeId, { title }));
    },
  };
}

export function editPortName(view: GraphView, port: PortPlace, [x, y]: Pair): void {
  view.popup.value = {
    kind: 'line',
    title: 'Port name',
    box: onCanvas(view, { x: x - 60, y: y - TITLE_HEIGHT / 2, width: 120, height: TITLE_HEIGHT }),
    text: port.name,
    accept: (text) => view.store.edit((document) => renamePort(document, port, text.trim())),
  };
}

export function editAnnotationText(view: GraphView, annotation: SceneAnnotation): void {
  if (!view.mayEdit()) return;
  const isNote = annotation.kind === 'notes';
  view.popup.value = {
    kind: isNote ? 'paragraph' : 'line',
    title: isNote ? 'Note' : 'Frame title',
    box: onCanvas(view, isNote ? annotation.box : { ...annotation.box, height: FRAME_TITLE_HEIGHT }),
    text: annotation.text,
    accept: (text) => view.store.editGraph((graph) => updateAnnotation(graph, annotation, { text })),
  };
}
