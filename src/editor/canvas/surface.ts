import { LGraphCanvas } from 'litegraph.js/build/litegraph.core.js';
import type { Pair } from '../../document/types';
import { clamp } from '../../geometry/clamp';
import { boxAt, centreOf, type Rectangle } from './geometry';
import type { ClientPoint } from './handle';

/** Clear of the bars that float over the canvas. */
const PADDING = { sides: 16, top: 44, bottom: 10 };
/** It lies over the bottom right corner. */
export const MINIMAP = { width: 132, height: 96, margin: 12 };

/**
 * A context that draws on the CPU. One on the GPU queues behind the simulation, and under software GL it takes seconds
 * over a few hundred wires. The first request for a canvas's context decides.
 */
export function contextOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  return canvas.getContext('2d', { willReadFrequently: true })!;
}

/** litegraph's canvas, made sharp on dense screens. Its own events, menus and widgets are never switched on. */
export class Surface extends LGraphCanvas {
  width = 0;
  height = 0;

  constructor(canvas: HTMLCanvasElement) {
    super(contextOf(canvas).canvas, null, { skip_events: true, skip_render: true });
    this.bgcanvas = canvas;
    this.background_image = this.clear_background_color = null;
    this.clear_background = this.render_canvas_border = this.show_info = false;
    const { ds } = this;
    ds.min_scale = 0.02;
    ds.max_scale = 3;
    const toGraph = ds.toCanvasContext.bind(ds);
    ds.toCanvasContext = (context) => {
      context.scale(canvas.width / this.width, canvas.height / this.height);
      toGraph(context);
    };
  }

  /** Returns whether the size on the page has changed. */
  measure(): boolean {
    const { width, height } = this.canvas.getBoundingClientRect();
    const hasChanged = width !== this.width || height !== this.height;
    this.width = width;
    this.height = height;
    return hasChanged;
  }

  paint(): void {
    const { canvas, width, height } = this;
    const across = Math.round(width * devicePixelRatio);
    const down = Math.round(height * devicePixelRatio);
    if (canvas.width !== across || canvas.height !== down) {
      canvas.width = across;
      canvas.height = down;
    }
    this.ds.computeVisibleArea([0, 0, width, height]);
    this.drawFrontCanvas();
  }

  get visible(): Rectangle {
    const { offset, scale } = this.ds;
    return { x: -offset[0], y: -offset[1], width: this.width / scale, height: this.height / scale };
  }

  get underMinimap(): Rectangle {
    const { width, height, margin } = MINIMAP;
    const corner = this.ds.convertCanvasToOffset([this.width - width - margin / 2, this.height - height - margin / 2]);
    return boxAt(corner, [width / this.ds.scale, height / this.ds.scale]);
  }

  /** From the page to the canvas element. */
  toLocal({ x, y }: ClientPoint): Pair {
    const { left, top } = this.canvas.getBoundingClientRect();
    return [x - left, y - top];
  }

  toGraph(point: ClientPoint): Pair {
    return this.ds.convertCanvasToOffset(this.toLocal(point));
  }

  toClient(point: Pair): ClientPoint {
    const { left, top } = this.canvas.getBoundingClientRect();
    const [x, y] = this.ds.convertOffsetToCanvas(point);
    return { x: x + left, y: y + top };
  }

  pan(dx: number, dy: number): void {
    const { offset, scale } = this.ds;
    this.ds.offset = [offset[0] + dx / scale, offset[1] + dy / scale];
  }

  /** `changeScale` snaps to 1 from nearby, which would hold a slow pinch there for ever. */
  zoom(factor: number, about: Pair = [this.width / 2, this.height / 2]): void {
    const { ds } = this;
    const [x, y] = ds.convertCanvasToOffset(about);
    ds.scale = clamp(ds.scale * factor, ds.min_scale, ds.max_scale);
    ds.offset = [about[0] / ds.scale - x, about[1] / ds.scale - y];
  }

  centreOn([x, y]: Pair): void {
    const { width, height } = this.visible;
    this.ds.offset = [width / 2 - x, height / 2 - y];
  }

  scaleToFit({ width, height }: Rectangle): number {
    const { sides, top, bottom } = PADDING;
    return Math.min((this.width - 2 * sides) / width, (this.height - top - bottom) / height);
  }

  fit(box: Rectangle, largest = 1): void {
    this.ds.scale = clamp(this.scaleToFit(box) || largest, this.ds.min_scale, largest);
    this.centreOn(centreOf(box));
    this.pan(0, (PADDING.top - PADDING.bottom) / 2);
  }

  /** Fits a box, or as much of it round `core` as can be shown at the least scale. */
  fitAround(box: Rectangle, core: Rectangle, least: number): void {
    const { sides, top, bottom } = PADDING;
    const width = clamp((this.width - 2 * sides) / least, 1, box.width);
    const height = clamp((this.height - top - bottom) / least, 1, box.height);
    const [x, y] = centreOf(core);
    this.fit({
      x: clamp(x - width / 2, box.x, box.x + box.width - width),
      y: clamp(Math.min(y - height / 2, core.y), box.y, box.y + box.height - height),
      width,
      height,
    });
  }

  /** Pans no further than it takes to bring a box into view. */
  bringIntoView(box: Rectangle): void {
    const view = this.visible;
    const margin = PADDING.top / this.ds.scale;
    const shift = (start: number, size: number, from: number, room: number): number =>
      start < from
        ? from - start + margin
        : start + size > from + room
          ? Math.max(from + room - start - size - margin, from - start)
          : 0;
    const dx = shift(box.x, box.width, view.x, view.width);
    const dy = shift(box.y, box.height, view.y, view.height);
    this.pan(dx * this.ds.scale, dy * this.ds.scale);
  }

  /** Pans a box out from under the minimap by the shorter way, if there is room for it. */
  clearMinimap(box: Rectangle): void {
    const [left, top] = this.ds.convertOffsetToCanvas([box.x, box.y]);
    const [right, bottom] = this.ds.convertOffsetToCanvas([box.x + box.width, box.y + box.height]);
    const across = right - (this.width - MINIMAP.width - MINIMAP.margin);
    const down = bottom - (this.height - MINIMAP.height - MINIMAP.margin);
    if (across <= 0 || down <= 0) return;
    const mayGoUp = down <= top - PADDING.top;
    if (mayGoUp && (down < across || across > left)) this.pan(0, -down);
    else if (across <= left) this.pan(-across, 0);
  }
}
