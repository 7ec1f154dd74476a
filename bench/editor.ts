import { h, render } from 'preact';
import { library } from '../nodes';
import { emptyDocument, type GraphDocument, type GraphNode } from '../src/document/types';
import { GraphCanvas, type CanvasHandle } from '../src/editor/canvas/GraphCanvas';
import type { ClientPoint } from '../src/editor/canvas/handle';
import { EditorStore } from '../src/editor/store';

const COLUMNS = 12;
const ROWS = 25;
const FRAMES = 60;

/** Each node takes a wire from two in the column before it. */
function largeGraph(): GraphDocument {
  const idAt = (column: number, row: number): string => `add-${column}-${row % ROWS}`;
  const nodes = Array.from({ length: COLUMNS * ROWS }, (_, index): [string, GraphNode] => {
    const column = Math.floor(index / ROWS);
    const row = index % ROWS;
    const inputs =
      column > 0 ? { a: { from: idAt(column - 1, row) }, b: { from: idAt(column - 1, row + 1) } } : undefined;
    return [idAt(column, row), { type: 'add', position: [column * 220, row * 84], inputs }];
  });
  return { ...emptyDocument(), nodes: Object.fromEntries(nodes) };
}

/** Runs `act` and the redraw that it asks for in one animation frame, and times both until the pixels exist. */
function timeFrame(canvas: HTMLCanvasElement, act: () => void): Promise<number> {
  return new Promise((resolve) => {
    let start = 0;
    requestAnimationFrame(() => (start = performance.now()));
    const before = performance.now();
    act();
    const acting = performance.now() - before;
    requestAnimationFrame(() => {
      canvas.getContext('2d')!.getImageData(0, 0, 1, 1);
      resolve(acting + performance.now() - start);
    });
  });
}

/**
 * Drags a node of a large graph with pointer events, with the whole graph in view and then at a zoom where the nodes
 * can be read. The median is that of the slower view, and the worst includes the drops, which edit the document.
 */
export async function measureDragFrames(): Promise<{ nodes: number; medianMs: number; worstMs: number }> {
  const store = new EditorStore(library, largeGraph());
  const pane = document.body.appendChild(document.createElement('div'));
  pane.style.cssText = 'position: fixed; left: 0; top: 0; width: 650px; height: 680px';
  const ignore = (): void => {};
  const callbacks = { onHelp: ignore, onShortcuts: ignore, onMessage: ignore, onPasteDocument: ignore };
  try {
    const handle = await new Promise<CanvasHandle>((resolve) => {
      render(h(GraphCanvas, { store, theme: 'dark', handle: resolve, ...callbacks }), pane);
    });
    const canvas = pane.querySelector('canvas')!;
    const id = `add-${COLUMNS / 2}-12`;
    const send = (type: string, { x, y }: ClientPoint, by = 0): Promise<number> =>
      timeFrame(canvas, () => canvas.dispatchEvent(new PointerEvent(type, { clientX: x + by, clientY: y + by })));
    const drag = async (): Promise<number[]> => {
      const start = handle.locate(id)!;
      const home = store.document.peek().nodes[id]!.position;
      const times = [] as number[];
      await send('pointerdown', start);
      for (let frame = 1; frame <= FRAMES; frame++) times.push(await send('pointermove', start, 5 + frame));
      times.push(await send('pointerup', start, 5 + FRAMES));
      if (store.document.peek().nodes[id]!.position === home) throw new Error('The drag did not move the node.');
      return times.sort((a, b) => a - b);
    };

    const distant = await drag();
    const { x: clientX, y: clientY } = handle.locate(id)!;
    for (let notch = 0; notch < 7; notch++) {
      canvas.dispatchEvent(new WheelEvent('wheel', { deltaY: -100, clientX, clientY, bubbles: true }));
    }
    const views = [distant, await drag()];
    return {
      nodes: COLUMNS * ROWS,
      medianMs: Math.max(...views.map((times) => times[FRAMES / 2]!)),
      worstMs: Math.max(...views.flat()),
    };
  } finally {
    render(null, pane);
    pane.remove();
  }
}
