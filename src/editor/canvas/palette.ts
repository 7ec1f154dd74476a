import type { Problem } from '../../document/problems';
import type { Theme } from '../appearance';

const DARK = {
  background: '#15171c',
  grid: '#20232b',
  body: '#262a33',
  border: '#3d4351',
  field: '#191c22',
  text: '#e7e9ee',
  label: '#b9bfcc',
  accent: '#5aa9ff',
  danger: '#ff7b72',
  warning: '#e3b341',
  shadow: '#00000055',
  frame: '#ffffff0b',
  note: '#4a4222',
  noteText: '#f6ecc0',
};

const LIGHT: typeof DARK = {
  background: '#eceef2',
  grid: '#dfe2e8',
  body: '#ffffff',
  border: '#bcc3cf',
  field: '#eef0f4',
  text: '#1b1f27',
  label: '#424a59',
  accent: '#1668d6',
  danger: '#c62828',
  warning: '#8a5a00',
  shadow: '#1b1f2718',
  frame: '#1b1f270b',
  note: '#fff3b8',
  noteText: '#453a06',
};

export type CanvasColours = typeof DARK & { readonly theme: Theme };

export function paletteOf(theme: Theme): CanvasColours {
  return { ...(theme === 'dark' ? DARK : LIGHT), theme };
}

const FAMILY = 'system-ui, -apple-system, "Segoe UI", Roboto, sans-serif';
export const FONTS = { title: titleFont(12.5), body: `12px ${FAMILY}` };
/** No text is smaller than 12 units, so at this zoom it is all 11 px or more. */
export const LEGIBLE_SCALE = 0.92;

export function titleFont(size: number): string {
  return `600 ${size}px ${FAMILY}`;
}

/** Nothing, where there is no problem. */
export function alarmColour(severity: Problem['severity'] | undefined, palette: CanvasColours): string | undefined {
  return severity && (severity === 'error' ? palette.danger : palette.warning);
}
