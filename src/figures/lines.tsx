import type { JSX } from 'preact';
import { LABEL, pointText, withAxes, type Drawing, type PlotArea } from './axes';
import { KEY_WIDTH, legendOf } from './legend';
import { coordinate } from './markup';
import { extentOf } from './scale';
import { Text, wrapped } from './text';
import type { LineFigure, Point, Series } from './types';

export const DASHES = '6 3';
/** They tell the lines apart in black and white: a disc, a square, two triangles, a diamond and a cross. */
const SHAPES = [
  'm-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0z',
  'm-2.7-2.7h5.4v5.4h-5.4z',
  'm0-3.8l3.6 6.3h-7.2z',
  'm0-4l3.6 4-3.6 4-3.6-4z',
  'm0 3.8l3.6-6.3h-7.2z',
  'm-1-4h2v3h3v2h-3v3h-2v-3h-3v-2h3z',
];
const MARKS_ON_A_LINE = 5;
const MOST_MARKS = 200;

export function drawLines(figure: LineFigure, width: number, height: number): Drawing[] {
  const { series, yIncludes = [], hasMarks } = figure;
  const points = series.flatMap((each) => each.points);
  const heights = points.flatMap(({ y, spread = 0 }) => (spread > 0 ? [y - spread, y + spread] : y));
  // Twins get the same shape, and colours that come round again get another.
  const shapeOf = (line: LineFigure['series'][number]): string =>
    SHAPES[series.filter(({ isDashed }) => !isDashed === !line.isDashed).indexOf(line) % SHAPES.length]!;
  const isMarked = hasMarks || series.filter(({ isDashed }) => !isDashed).length > 1;
  const axes = {
    x: { name: figure.x, extent: extentOf(points.map(({ x }) => x)), isTight: !hasMarks },
    y: { name: figure.y, extent: extentOf([...heights, ...yIncludes]) },
  };
  const plot = withAxes({ ...axes, width, height }, (area) => {
    if (!points.some(isDrawn)) return <NothingMeasured area={area} />;
    return series.map((each, index) => {
      const stretches = stretchesOf(each.points).map((stretch) => thinned(stretch, area));
      const drawn = stretches.flat();
      const hasAllMarks = hasMarks && drawn.length <= MOST_MARKS;
      const some = isMarked ? spacedOut(drawn, (index + 0.5) / series.length) : [];
      // A lone point makes no line.
      const marked = hasAllMarks ? drawn : [...some, ...stretches.filter(({ length }) => length === 1).flat()];
      const at = ({ x, y }: Point): string => pointText(area.x(x), area.y(y));
      const bars = drawn.map(({ x, y, spread = 0 }) => {
        if (!Number.isFinite(y + spread) || spread <= 0) return '';
        const length = coordinate(area.y(y + spread) - area.y(y - spread));
        return `M${at({ x, y: y - spread })}m-3 0h6m-3 0v${length}m-3 0h6`;
      });
      return (
        <>
          <path d={bars.join('')} stroke={each.colour} />
          <Line
            series={each}
            path={stretches.map((stretch) => `M${stretch.map(at).join('L')}`).join('')}
            marks={marked.map((point) => `M${at(point)}${shapeOf(each)}`).join('')}
          />
        </>
      );
    });
  });
  const entries = series.map((each) => ({
    label: each.label,
    key: <Line series={each} path={`M0 0h${KEY_WIDTH}`} marks={isMarked ? `M13 0${shapeOf(each)}` : ''} />,
  }));
  return [plot, legendOf(entries, width)];
}

export function NothingMeasured({ area: { left, top, width, height } }: { area: PlotArea }): JSX.Element {
  const block = wrapped('Nothing was measured', width, LABEL);
  return <Text block={block} x={left + width / 2} y={top + height * 0.4} anchor="middle" />;
}

function Line({ series, path, marks }: { series: Series; path: string; marks: string }): JSX.Element {
  const { colour, isDashed } = series;
  return (
    <g stroke={colour} stroke-linejoin="round">
      <path d={path} stroke-width={1.6} stroke-dasharray={isDashed ? DASHES : undefined} />
      <path d={marks} fill={isDashed ? '#fff' : colour} />
    </g>
  );
}

function isDrawn({ x, y }: Point): boolean {
  return Number.isFinite(x) && Number.isFinite(y);
}

/** The runs of points between gaps. */
function stretchesOf(points: readonly Point[]): Point[][] {
  const stretches: Point[][] = [[]];
  for (const point of points) {
    if (isDrawn(point)) stretches.at(-1)!.push(point);
    else if (stretches.at(-1)!.length > 0) stretches.push([]);
  }
  return stretches.filter(({ length }) => length > 0);
}

/** Of the points in each pixel's width, the first, the last, the lowest and the highest, so that no peak is lost. */
function thinned(points: readonly Point[], area: PlotArea): Point[] {
  const kept: Point[] = [];
  for (let start = 0, end = 0; start < points.length; start = end) {
    const column = Math.floor(area.x(points[start]!.x));
    let lowest = start;
    let highest = start;
    for (end = start + 1; end < points.length && Math.floor(area.x(points[end]!.x)) === column; end++) {
      if (points[end]!.y < points[lowest]!.y) lowest = end;
      if (points[end]!.y > points[highest]!.y) highest = end;
    }
    for (const index of new Set([start, lowest, highest, end - 1].sort((a, b) => a - b))) kept.push(points[index]!);
  }
  return kept;
}

/** `offset` keeps the marks of lines that lie together apart. */
function spacedOut(points: readonly Point[], offset: number): Point[] {
  return Array.from(
    { length: MARKS_ON_A_LINE },
    (_, index) => points[Math.floor(((index + offset) / MARKS_ON_A_LINE) * points.length)] ?? [],
  ).flat();
}
