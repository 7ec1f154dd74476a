import { compareText } from '../document/text';
import { getOwn } from '../document/types';
import type { NodeLibrary } from '../sdk/node';
import type { WireType } from '../sdk/ports';

export type Theme = 'dark' | 'light';
type Shades = readonly [dark: string, light: string];

const GREY: Shades = ['#9aa3b5', '#667085'];

/** In the order that lists show them. */
const CATEGORIES: Readonly<Record<string, { readonly title: string; readonly shades: Shades }>> = {
  agents: { title: 'Agents', shades: ['#f2a65a', '#b85c00'] },
  steering: { title: 'Steering', shades: ['#5aa9ff', '#1668d6'] },
  perception: { title: 'Perception', shades: ['#c08cf5', '#8240c9'] },
  routes: { title: 'Routes', shades: ['#ffd166', '#946200'] },
  crowds: { title: 'Crowds', shades: ['#ff9f7a', '#c2481a'] },
  mixing: { title: 'Mixing', shades: ['#7fd6e8', '#0b7890'] },
  motion: { title: 'Motion', shades: ['#6fe0c0', '#0d7d60'] },
  shapes: { title: 'Shapes', shades: ['#5fe3e0', '#0a7c80'] },
  state: { title: 'State', shades: ['#e8a1f0', '#a535b5'] },
  world: { title: 'World', shades: ['#f27d8e', '#c72c48'] },
  fields: { title: 'Fields', shades: ['#b9dc6a', '#5f8000'] },
  terrain: { title: 'Terrain', shades: ['#74c97a', '#2a7d36'] },
  values: { title: 'Values', shades: ['#e3cb5f', '#8a7000'] },
  animation: { title: 'Animation', shades: ['#ffb3c7', '#b83a62'] },
  maths: { title: 'Maths', shades: GREY },
  logic: { title: 'Logic', shades: ['#9d9bff', '#5753d8'] },
  groups: { title: 'Groups', shades: ['#4fd1c5', '#0b7d74'] },
};

const WIRES: Readonly<Record<WireType, Shades>> = {
  float: ['#7fd6e8', '#0b84a0'],
  vec3: ['#f0d66b', '#b07d00'],
  number: ['#a9c4cf', '#587784'],
  bool: ['#9d9bff', '#5753d8'],
  neighbours: ['#cf94ff', '#9440e0'],
  species: ['#f2a65a', '#cc6400'],
  spawn: ['#f79ad3', '#c9358f'],
  obstacle: ['#f27d7d', '#d13636'],
  path: ['#6fa8ff', '#2166d9'],
  feature: ['#8fd98a', '#33913a'],
  terrain: ['#c9a67a', '#8a6030'],
  region: ['#a8d8b9', '#3f7d58'],
  streets: ['#b8bfd6', '#59628a'],
  goal: ['#ffd166', '#946200'],
  zone: ['#e0a3a3', '#9c4a4a'],
  mover: ['#ff9f7a', '#c2481a'],
  motion: ['#6fe0c0', '#0d8566'],
  life: ['#b9dc6a', '#5f8000'],
  individuals: ['#ffc4a3', '#a8552a'],
  clips: ['#ffb3c7', '#b83a62'],
  transition: ['#e8a1f0', '#a535b5'],
  field: ['#d4e157', '#6b7a00'],
  shape: ['#5fe3e0', '#0a7c80'],
  any: GREY,
};

function shade([dark, light]: Shades, theme: Theme): string {
  return theme === 'dark' ? dark : light;
}

/** Whatever is not in the library is one of the document's groups, or a part of one. */
export function categoryOf(type: string, library: NodeLibrary): string {
  return library.get(type)?.category ?? 'groups';
}

export function categoryTitle(category: string): string {
  return getOwn(CATEGORIES, category)?.title ?? labelOf(category);
}

export function categoryColour(category: string, theme: Theme): string {
  return shade(getOwn(CATEGORIES, category)?.shades ?? GREY, theme);
}

export function compareCategories(a: string, b: string): number {
  const order = Object.keys(CATEGORIES);
  const rank = (category: string): number => (order.includes(category) ? order.indexOf(category) : order.length);
  return rank(a) - rank(b) || compareText(a, b);
}

export function wireColour(type: WireType, theme: Theme): string {
  return shade(WIRES[type], theme);
}

/** `maxSpeed` is shown as "Max speed". */
export function labelOf(name: string, spec?: { readonly label?: string }): string {
  if (spec?.label !== undefined) return spec.label;
  const words = name.replace(/([a-z\d])([A-Z])/g, (_, before: string, capital: string) => {
    return `${before} ${capital.toLowerCase()}`;
  });
  return words.charAt(0).toUpperCase() + words.slice(1);
}
