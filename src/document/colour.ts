import type { Triple } from './types';

/** `#3b82f6` or `#38f`, in either letter case and with or without the #, as the number 0xrrggbb. */
export function readColour(text: string): number | undefined {
  const digits = /^#?([\da-f]{3}|[\da-f]{6})$/i.exec(text.trim())?.[1];
  return digits === undefined ? undefined : parseInt(digits.length === 3 ? digits.replace(/./g, '$&$&') : digits, 16);
}

export function formatColour(colour: number): string {
  return `#${colour.toString(16).padStart(6, '0')}`;
}

/** Red, green and blue from 0 to 1. What is not a colour is black. */
export function rgb(text: string): Triple {
  const colour = readColour(text) ?? 0;
  return [(colour >> 16) / 255, ((colour >> 8) & 255) / 255, (colour & 255) / 255];
}
