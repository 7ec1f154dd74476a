import type { Pair, Triple } from '../../document/types';
import type { Theme } from '../../editor/appearance';
import { clamp } from '../../geometry/clamp';
import { gapBetween } from '../../geometry/segments';
import { lengthOf, minus, plus, scaled } from '../../geometry/vectors';
import type { Finding } from '../../simulation/probe/finding';
import type { Lens } from '../../viewport/camera';
import { LABEL_HEIGHT, placeLabels, type Area } from './labels';
import type { ShownRule } from './rules';
import { numberText } from '../../app/number-text';

type Pen = CanvasRenderingContext2D;

export interface DrawingContext {
  readonly pen: Pen;
  readonly lens: Lens;
  readonly theme: Theme;
  /** The middle of the agent. */
  readonly centre: Triple;
}

export interface Arrow {
  readonly force: Triple;
  /** The force that it starts at the tip of. */
  readonly from: Triple;
  readonly label: string;
  readonly colour: string;
  readonly kind: 'rule' | 'sum' | 'net';
}

export const INK = { dark: '#ffffff', light: '#14181f' };
export const HALO = { dark: '#10131ad9', light: '#ffffffe6' };
const ZERO: Triple = [0, 0, 0];
const FONT = '600 11.5px system-ui, sans-serif';
/** In pixels. A shorter arrow has no direction to show, and a short one's label would only hide the agent. */
const SHORTEST = 3;
const SHORTEST_LABELLED = 16;
const MARGIN = 6;
/** The arrows shrink to this many pixels before they leave the agent. */
const LEAST_UNMOVED = 70;

/** The lengths in the labels come from `readable`, so that they change slowly enough to read. */
export function arrowsOf(
  finding: Finding,
  readable: Finding,
  rules: readonly ShownRule[],
  { theme, isChained }: { theme: Theme; isChained: boolean },
): Arrow[] {
  const labelled = (title: string, force: Triple = ZERO): string => `${title} ${numberText(lengthOf(force), 2)} N`;
  let tip = ZERO;
  const arrows = rules.flatMap(({ key, title, colour }): Arrow[] => {
    const force = finding.rules.get(key);
    const from = tip;
    if (!force) return [];
    if (isChained) tip = plus(tip, force);
    return [{ force, from, colour, label: labelled(title.slice(0, 24), readable.rules.get(key)), kind: 'rule' }];
  });
  const { sum, net } = finding.balance;
  const plain = { from: ZERO, colour: INK[theme] };
  const acting = arrows.filter(({ force }) => lengthOf(force) > 0);
  const totals: Arrow[] = [];
  if (acting.length > 1)
    totals.push({ ...plain, force: sum, label: labelled('Sum', readable.balance.sum), kind: 'sum' });
  if (lengthOf(minus(net, sum)) > Math.max(0.02 * lengthOf(sum), 0.01))
    totals.push({ ...plain, force: net, label: labelled('After limits', readable.balance.net), kind: 'net' });
  return [...totals, ...arrows].filter(({ force, from }) => Number.isFinite(lengthOf(plus(from, force))));
}

/** The force that a full-length arrow stands for. It holds still until the arrows outgrow it or stay far too short. */
export class ArrowScale {
  private newtons = 0;
  private fittedAt = 0;

  fit(arrows: readonly Arrow[], isPlaying: boolean): number {
    const rules = arrows.filter(({ kind }) => kind !== 'net');
    const longest = Math.max(0, ...rules.map(({ from, force }) => lengthOf(plus(from, force))));
    const now = performance.now();
    if (longest > this.newtons * (isPlaying ? 0.4 : 0.65)) this.fittedAt = now;
    const isTooShort = longest > 0 && now - this.fittedAt > (isPlaying ? 1200 : 0);
    if (longest > this.newtons * 1.25 || isTooShort) {
      this.newtons = longest;
      this.fittedAt = now;
    }
    return this.newtons || 1;
  }
}

export interface PlacedArrow extends Arrow {
  readonly tail: Pair;
  readonly tip: Pair;
}

/**
 * Where the arrows are drawn, on one scale and wholly within an area. They shrink until they fit, and beside an edge
 * they all start from a point further in, the `origin`.
 */
export function placeArrows(
  { lens, centre }: Pick<DrawingContext, 'lens' | 'centre'>,
  arrows: readonly Arrow[],
  newtons: number,
  area: Area,
): { arrows: PlacedArrow[]; origin: Pair } | undefined {
  const middle = lens.project(centre);
  if (!middle) return undefined;
  const low = [area.left + MARGIN, area.top + MARGIN];
  const high = [area.right - MARGIN, area.bottom - MARGIN];
  for (let pixels = clamp(Math.min(lens.width, lens.height) * 0.28, 50, 170); pixels > SHORTEST; pixels *= 0.85) {
    const metres = (pixels / newtons / lens.scale) * lens.depthOf(...centre);
    const pixelOf = (force: Triple): Pair => lens.project(plus(centre, scaled(force, metres))) ?? [NaN, NaN];
    const ends = arrows.map(({ kind, from, force }) => {
      // A bounce is a force far beyond any rule's. Its label still gives all of it.
      const cut = kind === 'net' ? Math.min(1, (1.3 * newtons) / lengthOf(force)) : 1;
      return [pixelOf(from), pixelOf(plus(from, scaled(force, cut)))] as const;
    });
    const [dx, dy] = [0, 1].map((axis) => {
      const along = [middle, ...ends.flat()].map((point) => point[axis]!);
      const least = low[axis]! - Math.min(...along);
      const most = high[axis]! - Math.max(...along);
      if (!(least <= most)) return NaN;
      // Smaller arrows on the agent itself are easier to read than larger ones beside it.
      const shift = clamp(0, least, most);
      return shift !== 0 && pixels > LEAST_UNMOVED ? NaN : shift;
    }) as [number, number];
    if (Number.isNaN(dx + dy)) continue;
    const moved = ([x, y]: Pair): Pair => [x + dx, y + dy];
    const placed = arrows.map((arrow, index) => ({
      ...arrow,
      tail: moved(ends[index]![0]),
      tip: moved(ends[index]![1]),
    }));
    return { arrows: placed.filter(({ tail, tip }) => gapBetween(tail, tip) >= SHORTEST), origin: moved(middle) };
  }
  return undefined;
}

/** `area` is the part of the picture that no button covers. */
export function drawArrows(drawing: DrawingContext, arrows: readonly Arrow[], newtons: number, area: Area): void {
  const { pen, lens, theme, centre } = drawing;
  const placed = placeArrows(drawing, arrows, newtons, area);
  if (!placed?.arrows.length) return;
  const shown = placed.arrows;
  const middle = lens.project(centre)!;
  if (gapBetween(middle, placed.origin) > SHORTEST) drawLeader(pen, middle, placed.origin, INK[theme]);
  for (const { tail, tip, colour, kind } of shown) {
    const width = kind === 'sum' ? 4 : kind === 'net' ? 2 : 2.6;
    drawArrow(pen, tail, tip, { colour: HALO[theme], width, outline: 2.5 });
    drawArrow(pen, tail, tip, { colour, width, outline: 0, dashes: kind === 'net' ? [4, 5] : [] });
  }

  pen.font = FONT;
  pen.textBaseline = 'middle';
  const labelled = shown.filter(({ tail, tip }) => Math.hypot(tip[0] - tail[0], tip[1] - tail[1]) >= SHORTEST_LABELLED);
  const labels = labelled.toReversed().map(({ tail, tip, colour, label, from }) => {
    const angle = Math.atan2(tip[1] - tail[1], tip[0] - tail[0]);
    const middle: Pair = [(tail[0] + tip[0]) / 2, (tail[1] + tip[1]) / 2];
    // In a chain the next arrow starts at the tip, so the label goes beside the middle.
    const anchor = from === ZERO ? { at: tip, side: angle } : { at: middle, side: angle - Math.PI / 2 };
    return { ...anchor, colour, label, width: pen.measureText(label).width + 10 };
  });
  for (const { x, y, width, colour, label } of placeLabels(labels, shown, area)) {
    pen.fillStyle = HALO[theme];
    pen.beginPath();
    pen.roundRect(x, y - LABEL_HEIGHT / 2, width, LABEL_HEIGHT, 4);
    pen.fill();
    pen.fillStyle = colour;
    pen.fillText(label, x + 5, y + 0.5);
  }
}

function drawLeader(pen: Pen, agent: Pair, origin: Pair, colour: string): void {
  pen.strokeStyle = pen.fillStyle = colour;
  pen.lineWidth = 1;
  pen.setLineDash([1, 3]);
  pen.beginPath();
  pen.moveTo(...agent);
  pen.lineTo(...origin);
  pen.stroke();
  pen.setLineDash([]);
  pen.beginPath();
  pen.arc(...origin, 3, 0, 2 * Math.PI);
  pen.fill();
}

function drawArrow(
  pen: Pen,
  tail: Pair,
  tip: Pair,
  { colour, width, outline, dashes = [] }: { colour: string; width: number; outline: number; dashes?: number[] },
): void {
  const length = Math.hypot(tip[0] - tail[0], tip[1] - tail[1]);
  const head = Math.min(5 + width * 2.2, length);
  pen.save();
  pen.translate(...tip);
  pen.rotate(Math.atan2(tip[1] - tail[1], tip[0] - tail[0]));
  pen.strokeStyle = pen.fillStyle = colour;
  pen.lineCap = pen.lineJoin = 'round';
  pen.lineWidth = width + outline;
  pen.setLineDash(dashes);
  pen.beginPath();
  pen.moveTo(-length, 0);
  pen.lineTo(-head, 0);
  pen.stroke();
  pen.setLineDash([]);
  pen.beginPath();
  pen.moveTo(0, 0);
  for (const side of [1, -1]) pen.lineTo(-head, side * head * 0.45);
  pen.closePath();
  pen.fill();
  pen.lineWidth = outline || 0.5;
  pen.stroke();
  pen.restore();
}
