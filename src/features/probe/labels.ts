import type { Pair } from '../../document/types';
import { clamp } from '../../geometry/clamp';

export const LABEL_HEIGHT = 17;
/** From the best side outwards, in eighths of a half turn. */
const TURNS = [0, 1, -1, 2, -2, 3, -3, 4, -4, 6, -6, 8];
const GAPS = [0, 12, 26, 44, 64];
const POINTS_ALONG = 16;

/** In pixels of the picture. */
export type Area = Readonly<Record<'left' | 'top' | 'right' | 'bottom', number>>;

interface Label {
  readonly at: Pair;
  /** The direction from `at` in which it would best stand. */
  readonly side: number;
  readonly width: number;
}

/** Of its left edge's middle. */
interface LabelBox {
  readonly x: number;
  readonly y: number;
  readonly width: number;
}

/** Gives each label the nearest place that hides no earlier label, and the least of the arrows. */
export function placeLabels<L extends Label>(
  labels: readonly L[],
  arrows: readonly { tail: Pair; tip: Pair }[],
  area: Area,
): (L & LabelBox)[] {
  const points = arrows.flatMap(({ tail, tip }) =>
    Array.from({ length: POINTS_ALONG + 1 }, (_, index): Pair => {
      const share = index / POINTS_ALONG;
      return [tail[0] + (tip[0] - tail[0]) * share, tail[1] + (tip[1] - tail[1]) * share];
    }),
  );
  const placed: (L & LabelBox)[] = [];
  const hiddenBy = ({ x, y, width }: LabelBox): number =>
    points.filter(([px, py]) => px > x - 3 && px < x + width + 3 && Math.abs(py - y) < LABEL_HEIGHT / 2 + 3).length +
    placed.filter((other) => Math.abs(other.y - y) <= LABEL_HEIGHT && other.x < x + width && x < other.x + other.width)
      .length *
      points.length;
  for (const label of labels) {
    const { at, side, width } = label;
    const places = GAPS.flatMap((gap) =>
      TURNS.map((turn) => {
        const angle = side + (turn * Math.PI) / 8;
        const x = at[0] + clamp(Math.cos(angle) * 2, -1, 1) * (width / 2 + 6 + gap) - width / 2;
        const y = at[1] + Math.sin(angle) * (15 + gap);
        const place = {
          x: clamp(x, area.left + 2, area.right - width - 2),
          y: clamp(y, area.top + LABEL_HEIGHT / 2 + 1, area.bottom - LABEL_HEIGHT / 2 - 1),
          width,
        };
        return { place, hidden: hiddenBy(place) };
      }),
    );
    placed.push({ ...label, ...places.reduce((best, each) => (each.hidden < best.hidden ? each : best)).place });
  }
  return placed;
}
