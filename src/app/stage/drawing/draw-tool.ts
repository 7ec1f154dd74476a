import { batch, signal } from '@preact/signals';
import { settingsOf, type Pair, type World } from '../../../document/types';
import { siteIn } from '../../../editor/new-node';
import type { EditorStore } from '../../../editor/store';
import { gapBetween, simplifiedLine } from '../../../geometry/segments';
import { extentOf } from '../../../viewport/camera';
import { pointOnGround } from '../../../viewport/rays';
import type { HandleDrag } from '../handles';
import type { Viewpoint } from '../viewpoint';
import { hasEdge, isBeyond } from '../world-edge';
import { addDrawn, FEWEST_POINTS, nodeFor, type Drawable } from './drawables';

/** In CSS pixels: how far a freehand line may be moved to save points. */
const SLACK = 3;
const MOST_POINTS = 400;
/** In widths of the world: how far from its middle a point may lie, and the radius of a clicked disc. */
const FURTHEST = 1.5;
const FURTHEST_IF_OPEN = 10;
const CLICKED_RADIUS = 0.2;
/** How high over the ground a path for flyers is drawn, as a share of the world's height. */
const FLYING = 0.3;

const OFF_THE_GROUND = 'There is no ground there to draw on. Keep nearer the world.';
const FULL = `A drawing has at most ${MOST_POINTS} points.`;

function remarkOnUse({ definition: { role, title } }: Drawable): string {
  if (role === 'reporter') return `${title} needs no wire. Press Measures to see its charts.`;
  return `${title} is not used yet. Drag from its output to empty canvas to choose a use.`;
}

/** The outline or line that is being drawn. It reaches the document only when it is finished, as one step of undo. */
export class DrawTool {
  readonly kind = signal<Drawable | undefined>(undefined);
  readonly points = signal<readonly Pair[]>([]);
  /** Where the next point would go. */
  readonly hover = signal<Pair | undefined>(undefined);
  /** What the user should know of the last thing drawn. */
  readonly remark = signal('');

  constructor(
    private readonly store: EditorStore,
    private readonly viewpoint: Viewpoint,
  ) {}

  get canFinish(): boolean {
    const kind = this.kind.value;
    return kind !== undefined && this.points.value.length >= FEWEST_POINTS[kind.shape];
  }

  /** With no kind, it stops drawing. */
  begin(kind?: Drawable): void {
    batch(() => {
      this.kind.value = kind;
      this.points.value = [];
      this.hover.value = undefined;
      this.remark.value = '';
    });
  }

  takeBack(): void {
    this.points.value = this.points.peek().slice(0, -1);
  }

  pointAt(pixel: Pair | undefined): void {
    this.hover.value = pixel && this.groundAt(pixel);
  }

  finish(isLoop = false): void {
    const { store, viewpoint } = this;
    const kind = this.kind.peek();
    if (!kind || !this.canFinish) return;
    const site = siteIn(store);
    const heightAt = (point: Pair): number =>
      viewpoint.onSurface(point)[1] + (site.isOnFoot ? 0 : this.world.size[1] * FLYING);
    const points = this.points.peek();
    const node = nodeFor(kind, points, isLoop, heightAt, site.world, site.isForFliers);
    const remarks = [this.remark.peek(), this.remarkOnEdge(kind, points)];
    const { document, id, isWired } = addDrawn(store.document.peek(), store.definitions.peek(), kind, node);
    if (!isWired) remarks.push(remarkOnUse(kind));
    batch(() => {
      this.begin();
      store.edit(() => document);
      store.reveal([id]);
      this.remark.value = remarks.filter(Boolean).join(' ');
    });
  }

  /** A click adds a point, and a drag draws freehand. Within `reach` of the first or last point, a click finishes. */
  press(start: Pair, reach: number): HandleDrag | undefined {
    const kind = this.kind.peek();
    const before = this.points.peek();
    const first = this.groundAt(start);
    if (kind) this.remark.value = first ? '' : OFF_THE_GROUND;
    if (!kind || !first) return undefined;
    const stroke = [first];
    const cancel = (): void => void (this.points.value = before);
    return {
      cancel,
      move: (pixel) => {
        const point = this.groundAt(pixel);
        if (!point) return void (this.remark.value = OFF_THE_GROUND);
        stroke.push(point);
        this.hover.value = undefined;
        const drawn =
          kind.shape === 'disc' ? [first, point] : simplifiedLine(stroke, SLACK * this.metresPerPixel(point));
        this.setPoints([...before, ...drawn]);
      },
      end: () => {
        if (stroke.length === 1) this.click(kind, start, first, reach);
        else if (before.length === 0) this.finishStroke(kind, reach);
      },
    };
  }

  private get world(): World {
    return settingsOf(this.store.document.peek()).world;
  }

  private click({ shape, mayClose }: Drawable, pixel: Pair, point: Pair, reach: number): void {
    const points = this.points.peek();
    const isOn = (end: Pair | undefined): boolean => end !== undefined && gapBetween(this.pixelOf(end), pixel) <= reach;
    if (isOn(points.at(-1))) return this.finish();
    if (isOn(points[0]) && (shape === 'area' || mayClose)) return this.finish(points.length >= FEWEST_POINTS.area);
    if (shape !== 'disc') return this.setPoints([...points, point]);
    this.points.value = [point, [point[0] + extentOf(this.world) * CLICKED_RADIUS, point[1]]];
    this.finish();
  }

  private finishStroke({ shape, mayClose }: Drawable, reach: number): void {
    const points = this.points.peek();
    const isBack = gapBetween(this.pixelOf(points[0]!), this.pixelOf(points.at(-1)!)) <= reach;
    // A loop closes by itself, so an end that is back at the start would be a second point there.
    const isLoop = isBack && (shape === 'area' || mayClose === true) && points.length > FEWEST_POINTS.area;
    if (isLoop) this.takeBack();
    if (isBack && shape === 'disc') this.points.value = [];
    this.finish(isLoop);
  }

  private groundAt(pixel: Pair): Pair | undefined {
    const point = pointOnGround(this.viewpoint.lens.peek().ray(pixel), this.viewpoint.ground.peek());
    if (!point) return undefined;
    const { world } = this;
    const furthest = extentOf(world) * (world.edges === 'open' ? FURTHEST_IF_OPEN : FURTHEST);
    return Math.max(Math.abs(point[0]), Math.abs(point[2])) <= furthest ? [point[0], point[2]] : undefined;
  }

  private setPoints(points: readonly Pair[]): void {
    this.points.value = points.slice(0, MOST_POINTS);
    if (points.length > MOST_POINTS) this.remark.value = FULL;
  }

  private remarkOnEdge({ shape, isTerrain }: Drawable, points: readonly Pair[]): string {
    const { world } = this;
    const { length } = points.slice(0, shape === 'disc' ? 1 : undefined).filter((point) => isBeyond(point, world));
    if (length === 0 || !hasEdge(world, isTerrain)) return '';
    const what = shape === 'disc' ? 'Its centre lies' : length === 1 ? '1 point lies' : `${length} points lie`;
    return `${what} beyond the world's edge. Only the part inside counts.`;
  }

  private pixelOf(point: Pair): Pair {
    return this.viewpoint.lens.peek().project(this.viewpoint.onSurface(point)) ?? [Infinity, Infinity];
  }

  private metresPerPixel(point: Pair): number {
    const lens = this.viewpoint.lens.peek();
    return lens.depthOf(...this.viewpoint.onSurface(point)) / lens.scale;
  }
}
