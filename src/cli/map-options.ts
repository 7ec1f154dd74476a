import { Option } from 'commander';
import { readNumbers } from '../document/text';
import type { Pair } from '../document/types';
import { BYTE_ORDERS } from '../formats/heightmaps/raster';
import { refuse } from './options';

export function byteOrderOption(description: string): Option {
  return new Option('--byte-order <order>', description).choices(BYTE_ORDERS);
}

export function heightRange(text: string): Pair {
  const [low = NaN, high = NaN] = readNumbers(text.split(','), 2) ?? [];
  const isSound = low < high && Math.max(-low, high) <= 1e9;
  return isSound ? [low, high] : refuse('It should be two heights in metres, the lower first, such as 0,250.');
}
