import type { Pair } from '../../document/types';
import { toolsOf } from '../node-tools';
import { searchForNode } from './adding';
import { copy, cut, duplicate, paste } from './clipboard';
import * as commands from './commands';
import { toggleFold } from './folding';
import { centreOf } from './geometry';
import { listConnections, listExposures, listSliders, listValues, listWires, openMenu } from './menus';
import type { PointerInput } from './pointer';
import type { SceneNode } from './scene';
import { editAnnotationText, rename } from './typing';
import type { GraphView } from './view';

type Action = (view: GraphView) => void;

const NUDGE = 12;
const ARROWS: Readonly<Record<string, Pair>> = {
  arrowleft: [-1, 0],
  arrowright: [1, 0],
  arrowup: [0, -1],
  arrowdown: [0, 1],
};

function onNode(act: (view: GraphView, node: SceneNode) => void): Action {
  return (view) => {
    const node = view.selectedNodes.at(-1);
    if (node) act(view, node);
    else view.host.onMessage('Select a node first, with a click or the arrow keys.');
  };
}

function escape(view: GraphView): void {
  const { trail } = view.store.open.peek();
  if (view.selectedNodes.length + view.marks.peek().size > 0) view.select([]);
  else if (trail.length > 0) commands.openTrail(view, trail.slice(0, -1));
}

function showMenu(view: GraphView): void {
  const node = view.selectedNodes.at(-1);
  openMenu(view, node ? { on: 'node', node } : { on: 'canvas' }, centreOf(node?.box ?? view.surface.visible));
}

function editText(view: GraphView): void {
  const [annotation] = view.selectedAnnotations;
  if (annotation) editAnnotationText(view, annotation);
  else onNode(rename)(view);
}

/** These work wherever the focus is, unless it is in a text field or a dialog. */
const PAGE_KEYS = new Map<string, Action>([
  ['mod+z', (view) => view.store.undo()],
  ['mod+shift+z', (view) => view.store.redo()],
  ['mod+y', (view) => view.store.redo()],
  ['mod+d', duplicate],
  ['mod+g', commands.groupSelection],
  ['mod+shift+g', onNode(commands.ungroup)],
  ['f1', (view) => view.host.onHelp()],
  ['?', (view) => view.host.onShortcuts()],
]);

const HARMLESS_KEYS = new Set(['mod+z', 'mod+shift+z', 'mod+y', 'f1', '?']);

const CANVAS_KEYS = new Map<string, Action>([
  [' ', (view) => searchForNode(view, view.pointer)],
  ['a', (view) => view.frameAll()],
  ['f', commands.frameSelection],
  ['l', commands.tidy],
  ['h', (view) => toggleFold(view)],
  ...Array.from({ length: 10 }, (_, digit): [string, Action] => [
    String(digit),
    (view) => view.show(view.scene.peek().parts[digit - 1]),
  ]),
  ['m', commands.toggleMute],
  ['n', (view) => commands.addNote(view, view.pointer)],
  ['shift+f', (view) => commands.addFrame(view, view.pointer)],
  ['c', onNode(listConnections)],
  ['x', onNode(listWires)],
  ['v', onNode(listValues)],
  ['s', onNode(listSliders)],
  ['e', onNode(listExposures)],
  ['enter', onNode(commands.enter)],
  ['f2', editText],
  ['mod+a', commands.selectAll],
  ['delete', commands.deleteSelection],
  ['backspace', commands.deleteSelection],
  ['mod+backspace', commands.deleteSelection],
  ['escape', escape],
  ['shift+f10', showMenu],
  ['contextmenu', showMenu],
  ...['+', '=', '-'].map((key): [string, Action] => [
    key,
    (view) => view.look((surface) => surface.zoom(key === '-' ? 0.8 : 1.25)),
  ]),
  ...Object.entries(ARROWS).flatMap(([key, way]): [string, Action][] => [
    [key, (view) => commands.stepSelection(view, way, false)],
    [`shift+${key}`, (view) => commands.stepSelection(view, way, true)],
    [`mod+${key}`, (view) => commands.nudge(view, [way[0] * NUDGE, way[1] * NUDGE])],
  ]),
]);

function toolAction({ store }: GraphView, chord: string): Action | undefined {
  const command = toolsOf(store).commands.find(({ key }) => key.toLowerCase() === chord);
  return command && ((view) => (command.applies() ? command.run(view) : view.host.onMessage(command.otherwise)));
}

/** Ctrl and Cmd are one. On a keyboard with no Latin letters, a key counts as the letter in its place. */
function chordOf({ key, code, ctrlKey, metaKey, shiftKey }: KeyboardEvent): string {
  const name = /^\p{L}$/u.test(key) && !/[a-z]/i.test(key) && code.startsWith('Key') ? code.slice(3) : key;
  const isSymbol = /^[^a-z]$/i.test(name);
  return `${ctrlKey || metaKey ? 'mod+' : ''}${shiftKey && !isSymbol ? 'shift+' : ''}${name.toLowerCase()}`;
}

const OWNS_ITS_KEYS =
  'input:not([type=range], [type=checkbox], [type=color]), textarea, [contenteditable], dialog, [role=dialog], [role=menu]';

function isTaken({ target, defaultPrevented }: Event): boolean {
  if (defaultPrevented || document.querySelector('dialog[open]')) return true;
  return target instanceof Element && target.closest(OWNS_ITS_KEYS) !== null;
}

export function listenToKeys(view: GraphView, pointer: PointerInput, until: AbortSignal): void {
  const on = <Name extends keyof DocumentEventMap>(name: Name, act: (event: DocumentEventMap[Name]) => void): void =>
    document.addEventListener(name, act, { signal: until });
  // The focus falls to the body when its element goes. That stands for the canvas only if nothing else had it last.
  let wasElsewhere = false;
  on('focusin', ({ target }) => (wasElsewhere = target !== view.surface.canvas));
  const isAdrift = (): boolean => wasElsewhere && document.activeElement === document.body;
  on('keydown', (event) => {
    if (isTaken(event) || event.altKey) return;
    const chord = chordOf(event);
    if (isAdrift() && !HARMLESS_KEYS.has(chord)) return;
    const hasFocus =
      [view.surface.canvas, document.body].includes(event.target as HTMLElement) && view.surface.width > 0;
    const action = PAGE_KEYS.get(chord) ?? (hasFocus ? (CANVAS_KEYS.get(chord) ?? toolAction(view, chord)) : undefined);
    if (!action) return;
    event.preventDefault();
    view.tip.value = undefined;
    if (!pointer.isDragging) action(view);
    else if (chord === 'escape') pointer.cancel();
  });
  on('keyup', ({ key }) => {
    if (key.startsWith('Arrow') && document.activeElement === view.surface.canvas) view.store.endGesture();
  });

  const isFree = (event: Event): boolean =>
    !pointer.isDragging && (document.activeElement === view.surface.canvas || !(isTaken(event) || isAdrift()));
  for (const [name, take] of [
    ['copy', copy],
    ['cut', cut],
  ] as const) {
    on(name, (event) => {
      const hasText = document.activeElement !== view.surface.canvas && getSelection()?.isCollapsed === false;
      const text = isFree(event) && !hasText ? take(view) : undefined;
      if (text === undefined) return;
      event.clipboardData?.setData('text/plain', text);
      event.preventDefault();
    });
  }
  on('paste', (event) => {
    const text = event.clipboardData?.getData('text/plain');
    if (!text || !isFree(event)) return;
    event.preventDefault();
    paste(view, text);
  });
}
