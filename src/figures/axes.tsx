import type { ComponentChildren, JSX } from 'preact';
import type { Pair } from '../document/types';
import { coordinate } from './markup';
import { scaleOver, type Scale } from './scale';
import { FAINT_INK, INK, Text, UprightText, widthOf, wrapped, type Style } from './text';

export const TICK: Style = { size: 11, colour: FAINT_INK };
export const LABEL: Style = { size: 12 };
export const GRID = '#e1e4ea';

/** A part of a figure, drawn from 0, 0. */
export interface Drawing {
  readonly height: number;
  readonly content: ComponentChildren;
}

export interface Axis {
  readonly name: string;
  readonly extent: Pair | undefined;
  readonly isTight?: boolean;
  readonly isWhole?: boolean;
  /** Its values grow downwards. */
  readonly isFlipped?: boolean;
}

export interface PlotArea {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
  readonly x: (value: number) => number;
  readonly y: (value: number) => number;
}

interface AxesRequest {
  readonly x: Axis;
  readonly y: Axis;
  /** Of the whole. */
  readonly width: number;
  /** Of the area between the axes. */
  readonly height: number;
  /** The area's width over its height, if that is fixed. */
  readonly aspect?: number;
}

const TOP = 8;

/** A scale with as many ticks as have room for their numbers, side by side. */
export function levelScale({ extent, ...options }: Omit<Axis, 'name'>, length: number): Scale {
  for (let gaps = Math.min(10, Math.floor(length / 45)); ; gaps--) {
    const scale = scaleOver(extent, { ...options, gaps });
    const [first, second] = scale.ticks;
    if (!second || widestTick(scale) + 10 <= (scale.share(second.value) - scale.share(first!.value)) * length)
      return scale;
    if (gaps <= 2) return { ...scale, ticks: [first!] };
  }
}

export function widestTick({ ticks }: Scale): number {
  return Math.max(0, ...ticks.map(({ text }) => widthOf(text, TICK)));
}

/** Two axes with their ticks and names, round whatever `draw` puts between them. */
export function withAxes(request: AxesRequest, draw: (area: PlotArea) => ComponentChildren): Drawing {
  const { x, y, aspect } = request;
  const yName = wrapped(y.name, request.height, LABEL);
  // A very long name gets longer lines rather than more of them.
  const upright = yName.lines.length > 4 ? wrapped(y.name, widthOf(y.name.slice(0, 1000), LABEL) / 3, LABEL) : yName;
  const uprightScale = (length: number): Scale => scaleOver(y.extent, { ...y, gaps: Math.floor(length / 28) });
  const left = Math.ceil(upright.height + widestTick(uprightScale(request.height)) + 14);
  const overhang = widestTick(scaleOver(x.extent, { ...x, gaps: 10 })) / 2 + 4;
  const room = request.width - left - overhang;
  const width = aspect ? Math.min(room, request.height * aspect) : room;
  const height = aspect ? width / aspect : request.height;
  const top = TOP + Math.max(0, upright.width - height) / 2;
  const across = levelScale(x, width);
  const up = uprightScale(height);
  const bottom = top + height;
  const area: PlotArea = {
    left,
    top,
    width,
    height,
    x: (value) => left + across.share(value) * width,
    y: (value) => (y.isFlipped ? top + up.share(value) * height : bottom - up.share(value) * height),
  };
  const xName = wrapped(x.name, Math.max(width, 2 * left), LABEL);
  const yTicks = height < 28 ? up.ticks.slice(0, 1) : up.ticks;
  const marks = [
    ...across.ticks.map(({ value }) => `M${pointText(area.x(value), bottom)}v4`),
    ...yTicks.map(({ value }) => `M${pointText(left, area.y(value))}h-4`),
  ];
  const content = (
    <>
      <path
        d={yTicks.map(({ value }) => `M${pointText(left, area.y(value))}h${coordinate(width)}`).join('')}
        stroke={GRID}
      />
      {draw(area)}
      <path d={`M${pointText(left, top)}V${coordinate(bottom)}h${coordinate(width)}${marks.join('')}`} stroke={INK} />
      {across.ticks.map(({ value, text }) => (
        <Tick text={text} x={area.x(value)} y={bottom + 13} anchor="middle" />
      ))}
      {yTicks.map(({ value, text }) => (
        <Tick text={text} x={left - 7} y={area.y(value)} anchor="end" />
      ))}
      <Text block={xName} x={left + width / 2} y={bottom + 22} anchor="middle" />
      <UprightText block={upright} x={0} y={top + height / 2} />
    </>
  );
  return { content, height: Math.max(bottom + 22 + xName.height, TOP + upright.width) };
}

/** Centred on `y`. */
export function Tick(props: { text: string; x: number; y: number; anchor?: 'middle' | 'end' }): JSX.Element {
  const block = wrapped(props.text, Infinity, TICK);
  return <Text {...props} block={block} y={props.y - block.height / 2} />;
}

export function pointText(x: number, y: number): string {
  return `${coordinate(x)} ${coordinate(y)}`;
}
