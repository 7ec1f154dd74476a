// Five animals, each as a preset of Species and a preset of Flock with the same name. They are a few times life size,
// so that they can be seen across the default world. Every preset of a node sets the same inputs.

export const BODY_PRESETS = {
  Starlings: { body: 'bird', movement: 'fly', size: 1, colour: '#2f3340', minSpeed: 8, maxSpeed: 13, maxForce: 40 },
  Fish: { body: 'fish', movement: 'fly', size: 1.1, colour: '#9fd3e6', minSpeed: 2, maxSpeed: 5, maxForce: 12 },
  Butterflies: {
    body: 'butterfly',
    movement: 'fly',
    size: 0.8,
    colour: '#ff9d2e',
    minSpeed: 1,
    maxSpeed: 2.5,
    maxForce: 0,
  },
  Sheep: { body: 'sheep', movement: 'walk', size: 1.3, colour: '#f4f0e6', minSpeed: 0, maxSpeed: 4, maxForce: 12 },
  Insects: { body: 'insect', movement: 'fly', size: 0.4, colour: '#d9b23a', minSpeed: 2, maxSpeed: 6, maxForce: 0 },
};

const FLOCK_INPUTS = [
  'radius',
  'viewAngle',
  'nearest',
  'distance',
  'separation',
  'alignment',
  'cohesion',
  'wander',
  'restlessness',
  'drag',
];

function flock(...values: number[]): Record<string, number> {
  return Object.fromEntries(FLOCK_INPUTS.map((name, index) => [name, values[index]!]));
}

export const FLOCK_PRESETS = {
  Starlings: flock(7, 300, 7, 2.2, 24, 5, 2.5, 4, 1.5, 0),
  Fish: flock(3, 300, 0, 1.6, 11, 3, 0.9, 1, 1, 0),
  Butterflies: flock(3, 360, 0, 2, 4, 0, 0.3, 9, 7, 1),
  Sheep: flock(6, 300, 0, 2, 4, 0.6, 0.15, 1.1, 0.8, 2),
  Insects: flock(7, 360, 0, 1, 10, 0, 3, 35, 9, 0.5),
};
