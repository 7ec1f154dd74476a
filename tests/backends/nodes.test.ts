import { describe, expect, test } from 'vitest';
import { library } from '../../nodes';
import { expectParity } from '../support/backends';
import { graph, node, wire } from '../support/graphs';
import { exercise, variantsOf } from '../support/exercise';

describe('one step agrees on every back end', () => {
  test.each([...library.keys()])('%s', (type) => {
    const definition = library.get(type);
    for (const literals of [{}, ...variantsOf(definition)]) {
      const [rows] = expectParity(exercise(definition, literals));
      expect(rows.length).toBeGreaterThan(0);
    }
  });

  test('two species that chase and flee each other, over three stages', () => {
    const document = graph(
      {
        prey: node('neighbours', { radius: 9, species: wire('birds') }),
        threats: node('neighbours', { radius: 12, species: wire('hawks') }),
        everyone: node('neighbours', { radius: 5, species: wire('birds', 'hawks'), viewAngle: 250 }),
        fear: node('neighbour-value', { neighbours: wire('everyone'), value: wire('threats.count') }),
        panic: node('mean', { value: wire('fear') }),
        rumour: node('neighbour-value', { value: wire('panic') }),
        alarm: node('largest', { value: wire('rumour') }),
        chase: node('cohesion', { neighbours: wire('prey'), weight: wire('panic') }),
        flee: node('separation', { neighbours: wire('threats'), distance: 12, weight: wire('alarm') }),
        roam: node('wander'),
        drift: node('wander'),
        birds: node('species', { count: 300, steering: wire('flee', 'roam', 'drift'), tint: wire('alarm') }),
        hawks: node('species', { count: 5, steering: wire('chase', 'roam') }),
      },
      { world: { size: [30, 20, 30] } },
    );
    const [birds] = expectParity(document);
    expect(Math.max(...birds.map((row) => row[12]))).toBeGreaterThan(0.5);
  });
});
