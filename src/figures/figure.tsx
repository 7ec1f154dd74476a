import type { ComponentChildren, JSX } from 'preact';
import { TICK, type Drawing } from './axes';
import { drawHeatMap, drawMap } from './heat-map';
import { drawHistogram } from './histogram';
import { drawLines } from './lines';
import { markupOf } from './markup';
import { FONT, Text, wrapped, type Style } from './text';
import type { Figure } from './types';

/** In CSS pixels: 169 mm, which fits between the margins of a page. */
export const FIGURE_WIDTH = 640;
const MARGIN = 12;
const GAP = 8;

export interface Picture {
  readonly width: number;
  readonly height: number;
  readonly element: JSX.Element;
}

/** On white. It grows downwards to hold all of its text. */
export function drawFigure(figure: Figure, width = FIGURE_WIDTH): Picture {
  const room = width - 2 * MARGIN;
  const written = (text: string, style: Style): Drawing => {
    const block = wrapped(text, room, style);
    return { height: block.height, content: <Text block={block} x={0} y={0} /> };
  };
  const parts = [
    { ...written(figure.title, { size: width < 400 ? 13 : 15, isBold: true }), gap: 0 },
    { ...written(figure.subtitle ?? '', TICK), gap: 2 },
    ...bodyOf(figure, room).map((part) => ({ ...part, gap: GAP })),
    ...(figure.notes ?? []).map((note, index) => ({ ...written(note, TICK), gap: index === 0 ? GAP : 2 })),
  ];
  let y = MARGIN;
  const content = parts
    .filter(({ height }) => height > 0)
    .map((part) => {
      const top = Math.round(y + part.gap);
      y = top + part.height;
      return <g transform={`translate(${MARGIN} ${top})`}>{part.content}</g>;
    });
  return pictureOf(figure.title, width, Math.ceil(y + MARGIN), content);
}

function bodyOf(figure: Figure, width: number): Drawing[] {
  const height = Math.round(width * 0.45);
  switch (figure.kind) {
    case 'lines':
      return drawLines(figure, width, height);
    case 'histogram':
      return drawHistogram(figure, width, height);
    case 'heat-map':
      return drawHeatMap(figure, width);
    case 'map':
      return drawMap(figure, width);
  }
}

/** It uses no style sheet, which word processors and drawing programs would pass over. */
export function pictureOf(title: string, width: number, height: number, content: ComponentChildren): Picture {
  const element = (
    <svg
      xmlns="http://www.w3.org/2000/svg"
      {...{ 'xmlns:xlink': 'http://www.w3.org/1999/xlink', width, height }}
      viewBox={`0 0 ${width} ${height}`}
      role="img"
      font-family={FONT}
      fill="none"
    >
      <title>{title}</title>
      <rect width={width} height={height} fill="#fff" />
      {content}
    </svg>
  );
  return { width, height, element };
}

export function svgFileOf({ element }: Picture): string {
  return `<?xml version="1.0" encoding="UTF-8"?>\n${markupOf(element)}\n`;
}
