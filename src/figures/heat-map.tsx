import { LABEL, TICK, withAxes, type Drawing } from './axes';
import { extentOf } from './scale';
import { colourOf, inkOn, Pixels, shadingOver } from './shades';
import { Text, UprightText, widthOf, wrapped, type TextBlock } from './text';
import type { HeatMapFigure, MapFigure } from './types';

/** Past these, cells have only their colour, and only some rows and columns are named. */
const MOST_WRITTEN_ROWS = 48;
const MOST_SHAPES = 2500;
const DENSE_LABELS = 24;
const DENSE_HEIGHT = 420;
const WIDEST_CELL = 150;

export function drawHeatMap({ across, down, cells, scale }: HeatMapFigure, width: number): Drawing[] {
  const { shadeOf, bar } = shadingOver(extentOf(cells.map(({ value }) => value)), scale, width);
  const columns = across.labels.length;
  const rows = down.labels.length;
  if (columns * rows === 0) return [bar];
  const rowStep = rows > MOST_WRITTEN_ROWS ? Math.ceil(rows / DENSE_LABELS) : 1;
  const rowLabels = every(down.labels, rowStep).map((label) => wrapped(label, width * 0.36, TICK));
  const tallestLabel = Math.max(...rowLabels.map(({ height }) => height));
  const downName = wrapped(down.name, Math.max(rowLabels.length * 30, widthOf(down.name, LABEL) / 3, 120), LABEL);
  const labelsEnd = downName.height + 8 + Math.max(...rowLabels.map((label) => label.width));
  const cellWidth = Math.min(WIDEST_CELL, (width - labelsEnd - 6) / columns);
  const margin = Math.floor((width - labelsEnd - 6 - cellWidth * columns) / 2);
  const left = margin + labelsEnd + 6;

  const fits = (text: string): boolean => text.split(/ (?=±)/).every((part) => widthOf(part, TICK) <= cellWidth - 6);
  const isWritten = rowStep === 1 && cells.length <= MOST_SHAPES && cells.every(({ text }) => fits(text));
  const texts = isWritten ? cells.map(({ text }) => cellText(text, cellWidth - 6)) : [];
  const cellHeight =
    rowStep === 1
      ? Math.max(rows > 20 ? 18 : rows > 8 ? 26 : 36, tallestLabel + 4, ...texts.map(({ height }) => height + 6))
      : Math.max(DENSE_HEIGHT / rows, (tallestLabel + 2) / rowStep);
  const top = Math.max(rowStep > 1 ? tallestLabel / 2 : 0, (downName.width - rows * cellHeight) / 2);
  const bottom = top + rows * cellHeight;

  const longest = across.labels.reduce((most, label) => Math.max(most, widthOf(label, TICK)), 1);
  const columnStep = Math.min(columns, Math.ceil((Math.min(longest, 64) + 6) / cellWidth));
  const columnLabels = every(across.labels, columnStep).map((label) =>
    wrapped(label, cellWidth * columnStep - 6, TICK),
  );
  const nameTop = bottom + 8 + Math.max(...columnLabels.map(({ height }) => height));
  const acrossName = wrapped(across.name, cellWidth * columns, LABEL);
  const shades = Uint8Array.from(cells, ({ value }) => shadeOf(value));
  const content = (
    <>
      {cells.length > MOST_SHAPES ? (
        <Pixels {...{ shades, columns }} x={left} y={top} width={columns * cellWidth} height={bottom - top} />
      ) : (
        Array.from(shades, (shade, index) => {
          const x = left + (index % columns) * cellWidth;
          const y = top + Math.floor(index / columns) * cellHeight;
          const text = texts[index];
          const gap = Math.min(cellWidth, cellHeight) > 8 ? 1 : 0;
          return (
            <>
              <rect x={x} y={y} width={cellWidth - gap} height={cellHeight - gap} fill={colourOf(shade)} />
              {text && (
                <Text
                  block={{ ...text, style: { ...text.style, colour: inkOn(shade) } }}
                  x={x + cellWidth / 2}
                  y={y + (cellHeight - text.height) / 2}
                  anchor="middle"
                />
              )}
            </>
          );
        })
      )}
      {rowLabels.map((label, index) => (
        <Text
          block={label}
          x={left - 6}
          y={top + (index * rowStep + 0.5) * cellHeight - label.height / 2}
          anchor="end"
        />
      ))}
      {columnLabels.map((label, index) => {
        const x = left + (index * columnStep + 0.5) * cellWidth;
        return x + label.width / 2 <= width + 8 && <Text block={label} x={x} y={bottom + 4} anchor="middle" />;
      })}
      <Text block={acrossName} x={left + (columns * cellWidth) / 2} y={nameTop} anchor="middle" />
      <UprightText block={downName} x={margin} y={(top + bottom) / 2} />
    </>
  );
  return [{ content, height: Math.max(nameTop + acrossName.height, bottom + top) }, bar];
}

function every<Item>(items: readonly Item[], step: number): Item[] {
  return items.filter((_, index) => index % step === 0);
}

/** A spread that does not fit beside its mean goes under it, with its sign. */
function cellText(text: string, room: number): TextBlock {
  const block = wrapped(text, Infinity, TICK);
  const lines = block.width <= room ? block.lines : text.split(/ (?=±)/);
  return { ...block, lines, height: block.height * lines.length };
}

export function drawMap(figure: MapFigure, width: number): Drawing[] {
  const { size, columns, values } = figure;
  const { shadeOf, bar } = shadingOver(figure.ends ?? extentOf(values), figure.scale, width);
  const [wide, deep] = size;
  const axes = {
    x: { name: figure.x, extent: [-wide / 2, wide / 2], isTight: true },
    y: { name: figure.y, extent: [-deep / 2, deep / 2], isTight: true, isFlipped: true },
  } as const;
  const plot = withAxes({ ...axes, width, height: width * 0.8, aspect: wide / deep }, ({ left, top, ...area }) => (
    <Pixels
      shades={Uint8Array.from(values, shadeOf)}
      columns={columns}
      x={left}
      y={top}
      width={area.width}
      height={area.height}
    />
  ));
  return [plot, bar];
}
