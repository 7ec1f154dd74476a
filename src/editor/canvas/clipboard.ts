import { annotationsOf } from '../../document/annotations';
import { adoptGroups, copyFragment, idsFor, isFragment, pasteGraph, type Fragment } from '../../document/fragments';
import { parseDocument } from '../../document/parse';
import { orElse } from '../../document/problems';
import { serialiseDocument } from '../../document/serialise';
import { emptyDocument, type Pair } from '../../document/types';
import { deleteSelection } from './commands';
import { boundsOf, boxAt, centreOf, freePlace } from './geometry';
import { refusalOf } from './refusal';
import { commitWithRoom } from './room';
import { annotationOf } from './scene';
import { layoutOfNode } from './shape';
import type { GraphView } from './view';

function selectedFragment(view: GraphView, keepsIncomingWires: boolean): Fragment | undefined {
  const { nodes, annotations } = view.carried;
  const graph = view.scene.peek().settled(view.store.open.peek().graph);
  const fragment = copyFragment(view.store.document.peek(), graph, {
    ids: nodes.map(({ nodeId }) => nodeId),
    annotations: annotations.map((item) => ({ ...item, ...annotationOf(item) })),
    keepsIncomingWires,
  });
  return Object.keys(fragment.nodes).length + annotations.length > 0 ? fragment : undefined;
}

/** The selection as text for the clipboard, if anything is selected. */
export function copy(view: GraphView): string | undefined {
  const fragment = selectedFragment(view, false);
  return fragment && serialiseDocument(fragment);
}

export function cut(view: GraphView): string | undefined {
  const text = copy(view);
  const { nodes, annotations } = view.carried;
  const keys = annotations.map(({ key }) => key);
  const ids = nodes.map(({ nodeId }) => nodeId);
  view.select(ids, keys);
  deleteSelection(view);
  return text;
}

/** Puts a fragment in the free place nearest to a point, or nearest to where it was copied from. */
function insert(view: GraphView, fragment: Fragment, at?: Pair): void {
  if (!view.mayEdit()) return;
  const { store } = view;
  const scene = view.scene.peek();
  const { document, graph: incoming } = adoptGroups(store.document.peek(), fragment);
  const nodeBoxes = Object.values(incoming.nodes).map((node) => {
    const { width, height } = layoutOfNode(node, store.definitionOf(node));
    return boxAt(node.position ?? [0, 0], [width, height]);
  });
  const noteBoxes = annotationsOf(incoming).map(({ position, size }) => boxAt(position, size));
  const bounds = boundsOf([...nodeBoxes, ...noteBoxes]);
  if (!bounds) return;
  const wanted = at ? { ...bounds, x: at[0] - bounds.width / 2, y: at[1] - bounds.height / 2 } : bounds;
  const [x, y] = freePlace(wanted, scene.nodeBoxes, view.surface.visible);
  const pasted = view.changed((graph) => pasteGraph(graph, incoming, [x - bounds.x, y - bounds.y]), document);
  const refusal = refusalOf(store, pasted, ['cycle', 'limit']);
  if (refusal !== undefined) return view.host.onMessage(refusal);

  const ids = idsFor(store.open.peek().graph, incoming);
  const known = new Set(scene.annotations.map(({ key }) => key));
  commitWithRoom(view, pasted);
  const added = view.scene.peek().annotations.flatMap(({ key }) => (known.has(key) ? [] : key));
  view.select(ids.values(), added);
  view.bringIntoView({ ...bounds, x, y });
}

export function duplicate(view: GraphView): void {
  const fragment = selectedFragment(view, true);
  if (fragment) insert(view, fragment);
}

/** Copied nodes join the open graph. Anything else that may be a file goes to the page, which says what is wrong. */
export function paste(view: GraphView, text: string, at = view.pointer): void {
  if (!/^\s*(\{|```)/.test(text)) return view.host.onMessage('The clipboard holds no nodes and no graph.');
  const document = orElse(() => parseDocument(text), emptyDocument);
  if (isFragment(document)) insert(view, document, at ?? centreOf(view.surface.visible));
  else view.host.onPasteDocument(text);
}
