import { rgb } from '../document/colour';
import type { Triple } from '../document/types';
import { blend } from '../geometry/vectors';
import type { Theme } from './types';

/** The colours of a scene, as sRGB from 0 to 1. */
export interface ViewportColours {
  /** The sky overhead, and at the horizon, where distant things fade to. */
  readonly zenith: Triple;
  readonly horizon: Triple;
  readonly floor: Triple;
  readonly line: Triple;
  readonly solid: Triple;
  readonly accent: Triple;
}

export function css([red, green, blue]: Triple, alpha = 1): string {
  return `rgb(${red * 255} ${green * 255} ${blue * 255} / ${alpha})`;
}

function palette(...colours: [string, string, string, string, string, string]): ViewportColours {
  const [zenith, horizon, floor, line, solid, accent] = colours.map(rgb) as Triple[] &
    Record<0 | 1 | 2 | 3 | 4 | 5, Triple>;
  return { zenith, horizon, floor, line, solid, accent };
}

const OUTDOORS = palette('#3f7fcb', '#cfdfe8', '#6f9448', '#ffffff', '#b9b2a6', '#4db2ff');
const STUDIO: Readonly<Record<Theme, ViewportColours>> = {
  dark: palette('#0d1016', '#1c222e', '#2c3546', '#8494b3', '#6d7a93', '#5aa9ff'),
  light: palette('#c5d5ea', '#e4eaf2', '#f3f5f9', '#66758f', '#aab6c9', '#1668d6'),
};

export const TARGET_COLOUR = rgb('#ffb52e');
export const PLAYER_COLOUR = rgb('#ff5d47');
export const SPAWN_COLOUR = rgb('#35c98a');
export const MEASURE_COLOUR = rgb('#d86ef0');

/** Land has its own daylight. A bare world follows the theme. */
export function paletteFor(theme: Theme, hasGround: boolean): ViewportColours {
  return hasGround ? OUTDOORS : STUDIO[theme];
}

/** An obstacle's colour, toned a little towards its surroundings. */
export function solidColour(hex: string, { solid }: ViewportColours): Triple {
  return blend(rgb(hex), solid, 0.2);
}

export function lightness([red, green, blue]: Triple): number {
  return 0.3 * red + 0.59 * green + 0.11 * blue;
}

const LEAST_CONTRAST = 0.3;

/** A species' colour, shaded away from the floor's where the two would be hard to tell apart. */
export function bodyColour(hex: string, { floor }: ViewportColours): Triple {
  const colour = rgb(hex);
  if (floor === OUTDOORS.floor) return colour;
  const shortfall = Math.max(0, 1 - Math.abs(lightness(colour) - lightness(floor)) / LEAST_CONTRAST);
  return blend(colour, rgb(lightness(floor) > 0.5 ? '#22304a' : '#dfe6f2'), shortfall * 0.6);
}
