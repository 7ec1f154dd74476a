import { rgb } from '../document/colour';
import type { Triple, World } from '../document/types';
import { blend } from '../geometry/vectors';
import { SKY_KINDS, type Scenery, type Sky } from '../ir/scene';
import { extentOf } from './camera';
import { paletteFor, type ViewportColours } from './palette';
import type { StillScene, Theme } from './types';

/** In widths of the world. */
const USUAL_VISIBILITY: Readonly<Record<Sky['setting'], number>> = { day: 10, dusk: 5, 'under water': 2.2 };
/** At the visibility, e⁻³ of a thing's own colour is left, which is a twentieth. */
const FADES_IN_SIGHT = 3;
const WHITE: Triple = [1, 1, 1];

export interface Air {
  /** As shaders/view/common.glsl numbers the settings. It is 0 with no sky. */
  readonly setting: number;
  /** A thing keeps e^(−haze × metres) of its own colour. */
  readonly haze: number;
  /** What every lit colour is multiplied by. */
  readonly light: Triple;
}

export function skyIn(scenery: readonly Scenery[]): Sky | undefined {
  return scenery.find((item) => item.kind === 'sky');
}

export function airOf(sky: Sky | undefined, world: World): Air {
  if (!sky) return { setting: 0, haze: 0, light: WHITE };
  const { setting, colour, visibility } = sky;
  const lights = { day: WHITE, dusk: rgb('#876a78'), 'under water': blend(rgb(colour), WHITE, 0.85) };
  return {
    setting: SKY_KINDS.indexOf(setting) + 1,
    haze: FADES_IN_SIGHT / (visibility > 0 ? visibility : USUAL_VISIBILITY[setting] * extentOf(world)),
    light: lights[setting],
  };
}

/** A sky takes the place of the theme and of the land's own daylight. */
export function coloursOf({ scenery, ground }: Pick<StillScene, 'scenery' | 'ground'>, theme: Theme): ViewportColours {
  const sky = skyIn(scenery);
  if (!sky) return paletteFor(theme, ground !== undefined);
  const outdoors = paletteFor(theme, true);
  const own = rgb(sky.colour);
  if (sky.setting === 'day') return { ...outdoors, zenith: own, horizon: blend(own, rgb('#ecf1ee'), 0.83) };
  if (sky.setting === 'dusk')
    return { ...outdoors, zenith: blend(own, rgb('#40355e'), 0.5), horizon: blend(own, rgb('#e9967a'), 0.85) };
  return {
    ...outdoors,
    zenith: blend(own, rgb('#c8fff4'), 0.55),
    horizon: blend(own, rgb('#02323c'), 0.35),
    floor: rgb('#f0e0b0'),
  };
}

/** How much of the haze's colour lies over something at this height, seen from the top of the world. */
export function hazeFromAbove({ haze }: Air, world: World, height: number): number {
  return world.dimensions === 2 ? 0 : 1 - Math.exp(-haze * Math.max(world.size[1] - height, 0));
}
