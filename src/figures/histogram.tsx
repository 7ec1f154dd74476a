import type { JSX } from 'preact';
import { pointText, withAxes, type Drawing } from './axes';
import { KEY_WIDTH, legendOf } from './legend';
import { DASHES, NothingMeasured } from './lines';
import { coordinate } from './markup';
import { extentOf } from './scale';
import type { HistogramFigure, Series } from './types';

export function drawHistogram(figure: HistogramFigure, width: number, height: number): Drawing[] {
  const series = figure.series.filter(({ ends }) => ends.every(Number.isFinite));
  const axes = {
    x: { name: figure.x, extent: extentOf(series.flatMap(({ ends }) => ends)), isTight: true },
    y: { name: figure.y, extent: extentOf([0, 1, ...series.flatMap(({ counts }) => counts)]), isWhole: true },
  };
  const plot = withAxes({ ...axes, width, height }, (area) => {
    if (series.length === 0) return <NothingMeasured area={area} />;
    return series.map((each) => {
      const [low, high] = each.ends;
      const binWidth = (area.x(high) - area.x(low)) / each.counts.length;
      const edge = (bin: number): string => coordinate(area.x(low) + binWidth * bin);
      const floor = coordinate(area.y(0));
      const bins = each.counts.map((count, bin) => {
        const top = `V${coordinate(area.y(Number.isFinite(count) ? count : 0))}H${edge(bin + 1)}`;
        return each.isDashed ? top : count > 0 ? `M${edge(bin)} ${floor}${top}V${floor}` : '';
      });
      return <Bars series={each} path={`M${pointText(area.x(low), area.y(0))}${bins.join('')}V${floor}`} />;
    });
  });
  const entries = series.map((each) => ({
    label: each.label,
    key: <Bars series={each} path={`M1-5h${KEY_WIDTH - 2}v10H1z`} />,
  }));
  return [plot, legendOf(entries, width)];
}

function Bars({ series: { colour, isDashed }, path }: { series: Series; path: string }): JSX.Element {
  return isDashed ? (
    <path d={path} stroke={colour} stroke-width={1.4} stroke-dasharray={DASHES} />
  ) : (
    <path d={path} stroke={colour} stroke-width={0.8} fill={colour} fill-opacity={0.4} />
  );
}
