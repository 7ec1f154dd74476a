import type UPlot from 'uplot';
import { numberText } from '../../app/number-text';
import type { Theme } from '../../editor/appearance';
import { paletteOf } from '../../editor/canvas/palette';

const FONT = '10.5px system-ui, sans-serif';
const THOUSANDS = new Intl.NumberFormat('en-US', { notation: 'compact' });

export function tickText(value: number): string {
  return Math.abs(value) < 1000 ? numberText(value) : THOUSANDS.format(value);
}

/** What every axis of every chart shares. */
export function axisOf(theme: Theme): UPlot.Axis {
  const { label, border } = paletteOf(theme);
  return { stroke: label, font: FONT, gap: 2, ticks: { show: false }, grid: { stroke: `${border}88`, width: 1 } };
}
