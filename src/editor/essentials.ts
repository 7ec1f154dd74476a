/** What a first flock is made of, in the order that it is wired. Each rule is followed by what it needs. */
export const ESSENTIALS: readonly string[] = [
  'species',
  'neighbours',
  'separation',
  'alignment',
  'cohesion',
  'seek',
  'avoid',
  'sphere',
  'path-follow',
  'path',
  'player-flee',
];
