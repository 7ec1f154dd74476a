import { test } from 'vitest';
import { expectParity } from '../support/backends';
import { node, threeRules, wire } from '../support/graphs';
import { csvOfRun, withTracks } from '../support/tracks';

test('ghosts play, are counted and are seen alike on every back end', () => {
  const known = threeRules({ birds: { count: 40, minSpeed: 6 }, world: { size: [6, 4, 6], edges: 'wrap' } });
  const { nodes, ...rest } = withTracks(known, csvOfRun({ ...known, seed: 5 }, 15, 5));
  const near = node('neighbours', { radius: 2, species: wire('tracks') });
  expectParity({ ...rest, nodes: { ...nodes, near, line: node('flow-across') } }, { warmUp: 7 });
});
