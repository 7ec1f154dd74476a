// A figure as plain data. Each name of an axis or a scale has its unit in it.
import type { Pair } from '../document/types';

export interface Caption {
  readonly title: string;
  /** Where it comes from. */
  readonly subtitle?: string;
  /** Under the figure. */
  readonly notes?: readonly string[];
}

export interface Series {
  readonly label: string;
  /** `#rrggbb`, and dark enough for white paper. */
  readonly colour: string;
  readonly isDashed?: boolean;
}

export interface Point {
  readonly x: number;
  /** One that is not finite leaves a gap. */
  readonly y: number;
  /** Drawn as a bar each way. */
  readonly spread?: number;
}

export interface LineFigure extends Caption {
  readonly kind: 'lines';
  readonly x: string;
  readonly y: string;
  /** The y axis takes these values in. */
  readonly yIncludes?: readonly number[];
  /** Whether each point has a mark. */
  readonly hasMarks?: boolean;
  /** Each in ascending x. */
  readonly series: readonly (Series & { readonly points: readonly Point[] })[];
}

export interface HistogramFigure extends Caption {
  readonly kind: 'histogram';
  readonly x: string;
  readonly y: string;
  /** A dashed one is only an outline. */
  readonly series: readonly (Series & { readonly ends: Pair; readonly counts: readonly number[] })[];
}

export interface Categories {
  readonly name: string;
  readonly labels: readonly string[];
}

export interface HeatMapFigure extends Caption {
  readonly kind: 'heat-map';
  readonly across: Categories;
  readonly down: Categories;
  /** What the colours stand for. */
  readonly scale: string;
  /** Row after row, from the top. */
  readonly cells: readonly { readonly value: number; readonly text: string }[];
}

export interface MapFigure extends Caption {
  readonly kind: 'map';
  readonly x: string;
  readonly y: string;
  readonly scale: string;
  /** Its width and depth. Its middle is at 0, 0. */
  readonly size: Pair;
  readonly columns: number;
  /** Row after row, from the lowest y, which is at the top. */
  readonly values: ArrayLike<number> & Iterable<number>;
  /** The ends of the colours. Values beyond them get an end's colour. */
  readonly ends?: Pair;
}

export type Figure = LineFigure | HistogramFigure | HeatMapFigure | MapFigure;
