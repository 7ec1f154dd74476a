import { isBoundary } from '../../document/fragments';
import { changePort, type PortPlace } from '../../document/grouping';
import { getOwn, GROUP_INPUT, GROUP_OUTPUT, GROUP_PREFIX, type Pair } from '../../document/types';
import { labelOf, wireColour } from '../appearance';
import { toolsOf } from '../node-tools';
import { heldValue, mayExpose, mayMakeSlider } from '../sliders';
import { addReroute, searchForNode } from './adding';
import { copy, cut, duplicate, paste } from './clipboard';
import * as commands from './commands';
import { exposeOnGroup, makeSlider } from './exposing';
import { showRow, toggleFold } from './folding';
import { canEnter, isBuiltInRule } from './groups';
import type { FieldHit, Hit } from './hit';
import type { Choice } from './popups';
import type { Port, SceneNode } from './scene';
import { fieldsOf, portTypeOf, ROW_HEIGHT, layoutOfNode } from './shape';
import { withCommandKey } from './shortcuts';
import { editAnnotationText, editPortName, editValue, rename, setValue } from './typing';
import { formatValue, withUnit } from './values';
import type { GraphView } from './view';
import { cutting, factsAt, fitBetween, join, outcomeOf, portsFor, specAt, applyOutcome, withGroupPort } from './wiring';

const MOST_LISTED = 200;

function item(label: string, keys: string, run: () => void): Choice {
  return { label, aside: withCommandKey(keys), run };
}

/** A menu can reach the system clipboard only if the browser allows it. The keys always can. */
function clipboardItems(view: GraphView, at: Pair): Record<'cut' | 'copy' | 'paste', Choice> {
  const through = (label: string, keys: string, use: (clipboard: Clipboard) => Promise<void>): Choice =>
    item(label, keys, () => {
      use(navigator.clipboard).catch(() => {
        view.host.onMessage(`The browser keeps the clipboard from this menu. Press ${withCommandKey(keys)}.`);
      });
    });
  return {
    copy: through('Copy', 'Ctrl+C', async (clipboard) => clipboard.writeText(copy(view) ?? '')),
    cut: through('Cut', 'Ctrl+X', async (clipboard) =>
      clipboard.writeText(copy(view) ?? '').then(() => void cut(view)),
    ),
    paste: through('Paste', 'Ctrl+V', async (clipboard) => paste(view, await clipboard.readText(), at)),
  };
}

function valueItems(view: GraphView, hit: FieldHit): Choice[] {
  const {
    node: { data, nodeId },
    row: { name, spec },
  } = hit;
  const slider = `Make this a ${spec.type === 'bool' ? 'switch' : 'slider'}`;
  const isSet = getOwn(data.inputs, name) !== undefined;
  return [
    mayMakeSlider(view.store, data, name) && item(slider, 'S', () => makeSlider(view, nodeId, name)),
    mayExpose(view.store, data, name) && item('Expose on the group', 'E', () => exposeOnGroup(view, nodeId, name)),
    isSet && item('Reset to the default', '', () => view.mayEdit() && setValue(view, hit, undefined)),
  ].filter((choice) => choice !== false);
}

function nodeItems(view: GraphView, node: SceneNode, isOnValue: boolean): Choice[] {
  const hasValues = !isOnValue && liftableInputs(view, node).length > 0;
  const path = [...view.store.open.peek().trail, node.nodeId];
  return [
    canEnter(node.definition) && item('Look inside', 'Enter', () => commands.enter(view, node)),
    isBuiltInRule(node.definition) && item('Make editable', '', () => commands.makeEditable(view, path)),
    item('Connect…', 'C', () => listConnections(view, node)),
    hasValues && item('Make a slider…', 'S', () => listSliders(view, node)),
    hasValues && path.length > 1 && item('Expose on the group…', 'E', () => listExposures(view, node)),
    item('Rename', 'F2', () => rename(view, node)),
    item(node.shape.isFolded ? 'Unfold' : 'Fold', 'H', () => toggleFold(view)),
    item(node.data.muted ? 'Unmute' : 'Mute', 'M', () => commands.toggleMute(view)),
    item('Collapse into a group', 'Ctrl+G', () => commands.groupSelection(view)),
    node.data.type.startsWith(GROUP_PREFIX) && item('Ungroup', 'Ctrl+Shift+G', () => commands.ungroup(view, node)),
    ...toolsOf(view.store).commands.map(
      ({ label, key, applies, run }) => applies() && item(label, key, () => run(view)),
    ),
    item('Put a frame round', 'Shift+F', () => commands.addFrame(view)),
    item('Help', 'F1', () => view.host.onHelp()),
  ].filter((choice) => choice !== false);
}

/** For the row of a group's Inputs or Outputs node that lies at a point. */
function portItems(view: GraphView, { data, shape, box }: SceneNode, at: Pair): Choice[] {
  const { group, isEditable } = view.store.open.peek();
  const row = [...shape.inputs, ...shape.outputs].find(({ y }) => Math.abs(box.y + y - at[1]) <= ROW_HEIGHT / 2);
  if (!group || !isEditable || !row) return [];
  const side = data.type === GROUP_INPUT ? 'inputs' : 'outputs';
  const port: PortPlace = { group: group.type.slice(GROUP_PREFIX.length), side, name: row.name };
  return [
    item('Rename this port', '', () => editPortName(view, port, at)),
    item('Remove this port', '', () => view.store.edit((document) => changePort(document, port, undefined))),
  ];
}

function choicesFor(view: GraphView, hit: Hit, at: Pair): Choice[] {
  const clipboard = clipboardItems(view, at);
  const remove = item('Delete', 'Delete', () => commands.deleteSelection(view));
  const common = [clipboard.cut, clipboard.copy, item('Duplicate', 'Ctrl+D', () => duplicate(view)), remove];
  switch (hit.on) {
    case 'canvas':
      return [
        item('Add a node…', 'Space', () => searchForNode(view, at)),
        item('Add a sticky note', 'N', () => commands.addNote(view, at)),
        item('Add a frame', 'Shift+F', () => commands.addFrame(view, at)),
        clipboard.paste,
        item('Select all', 'Ctrl+A', () => commands.selectAll(view)),
        item('Tidy the layout', 'L', () => commands.tidy(view)),
        item('Show the whole graph', 'A', () => view.frameAll()),
        item('Keys', '?', () => view.host.onShortcuts()),
      ];
    case 'wire':
      return [item('Add a reroute point', '', () => addReroute(view, at, hit.wire)), remove];
    case 'annotation':
    case 'corner':
      return [item('Edit the text', 'F2', () => editAnnotationText(view, hit.annotation)), ...common];
    default: {
      const ports = isBoundary(hit.node.data) ? portItems(view, hit.node, at) : [];
      if (ports.length > 0) return ports;
      const values = hit.on === 'field' ? valueItems(view, hit) : [];
      return [...values, ...nodeItems(view, hit.node, hit.on === 'field'), ...common];
    }
  }
}

export function openMenu(view: GraphView, hit: Hit, at: Pair): void {
  const choices = choicesFor(view, hit, at);
  view.popup.value = { kind: 'menu', title: 'Actions', at: view.surface.ds.convertOffsetToCanvas(at), choices };
}

// The lists below do with the keyboard what the pointer does by dragging.

function list(view: GraphView, node: SceneNode, title: string, choices: readonly Choice[]): void {
  if (!view.mayEdit()) return;
  const find = (query: string): Choice[] => {
    const words = query.toLowerCase().split(/\s+/);
    const matches = ({ label, aside }: Choice): boolean =>
      words.every((word) => `${label} ${aside}`.toLowerCase().includes(word));
    return choices.filter(matches).slice(0, MOST_LISTED);
  };
  const at = view.surface.ds.convertOffsetToCanvas([node.box.x, node.box.y + node.box.height + 4]);
  view.popup.value = { kind: 'search', title, at, find };
}

export function listConnections(view: GraphView, node: SceneNode): void {
  const { nodeId, facts, definition } = node;
  const inputs = Object.entries(definition?.inputs ?? {}).filter(([, spec]) => portTypeOf(spec) && !spec.isForEditor);
  const origins = [
    ...[...facts.keys()].map((name): Port => ({ node: nodeId, side: 'out', name })),
    ...inputs.map(([name]): Port => ({ node: nodeId, side: 'in', name })),
  ];
  const others = [...view.scene.peek().nodes.values()];
  const labelAt = (port: Port): string => labelOf(port.name, port.side === 'in' ? specAt(view, port) : undefined);
  const choices = origins.flatMap((origin) =>
    others.flatMap((other) =>
      portsFor(view, origin, other).map((port) => ({
        label: `${labelAt(origin)} ${origin.side === 'out' ? 'to' : 'from'} ${other.caption}: ${labelAt(port)}`,
        aside: other.nodeId,
        colour: wireColour(factsAt(view, origin).type, view.palette.peek().theme),
        run: () => void applyOutcome(view, join(view, origin, port)),
        fit: fitBetween(view, origin, port),
      })),
    ),
  );
  const newPorts = origins.flatMap((origin) => {
    const boundary = others.find(({ data }) => data.type === (origin.side === 'in' ? GROUP_INPUT : GROUP_OUTPUT));
    if (!boundary || isBoundary(node.data)) return [];
    const label = `${labelAt(origin)} ${origin.side === 'out' ? 'to' : 'from'} ${boundary.caption}: a new port`;
    return [{ label, run: () => void applyOutcome(view, outcomeOf(view, withGroupPort(view, origin, boundary))) }];
  });
  list(view, node, `Connect ${node.caption}`, [...choices.sort((a, b) => b.fit - a.fit), ...newPorts]);
}

export function listWires(view: GraphView, node: SceneNode): void {
  const wires = view.scene.peek().wiresAt(node.nodeId);
  const choices = wires.map((wire) => ({
    label: `${wire.from.caption} to ${wire.to.caption}: ${labelOf(wire.end.input, wire.to.definition?.inputs[wire.end.input])}`,
    aside: (wire.from === node ? wire.to : wire.from).nodeId,
    colour: wireColour(wire.facts.type, view.palette.peek().theme),
    run: () => view.edit(cutting(wire)),
  }));
  list(view, node, 'Cut a wire', choices);
}

export function listValues(view: GraphView, node: SceneNode): void {
  const { inputs } = layoutOfNode(node.data, node.definition, { showsAll: true });
  const edit = (name: string): void => {
    const shown = showRow(view, node.nodeId, name);
    editValue(view, { node: shown, row: shown.shape.inputs.find((row) => row.name === name)! });
  };
  const choices = inputs
    .filter((row) => fieldsOf(row).length > 0)
    .map(({ name, value, spec }) => ({
      label: labelOf(name, spec),
      aside: withUnit(formatValue(value), spec.unit),
      run: () => edit(name),
    }));
  list(view, node, `Edit a value of ${node.caption}`, choices);
}

function liftableInputs({ store }: GraphView, { data, definition }: SceneNode): string[] {
  return Object.keys(definition?.inputs ?? {}).filter((input) => mayMakeSlider(store, data, input));
}

function listLifts(view: GraphView, node: SceneNode, title: string, lift: typeof makeSlider): void {
  const choices = liftableInputs(view, node).map((input) => {
    const { value, spec } = heldValue(view.store, node.data, input);
    return {
      label: labelOf(input, spec),
      aside: withUnit(formatValue(value), spec.unit),
      run: () => lift(view, node.nodeId, input),
    };
  });
  list(view, node, title, choices);
}

export function listSliders(view: GraphView, node: SceneNode): void {
  listLifts(view, node, 'Make a slider of a value', makeSlider);
}

export function listExposures(view: GraphView, node: SceneNode): void {
  if (view.store.open.peek().group) listLifts(view, node, 'Expose a value on the group', exposeOnGroup);
  else view.host.onMessage('This node is not in a group. Press S to make a slider of one of its values.');
}
