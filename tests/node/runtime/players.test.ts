import { expect, test } from 'vitest';
import { loadFlock } from '../../../src/runtime';
import { node, wire } from '../../support/graphs';

const PLAYERS = [
  { position: [-40, 0, 0], velocity: [1, 0, 0] },
  { position: [0, 0, 40] },
  { position: [40, 0, 0], velocity: [0, 0, -2] },
];
const RULES = {
  'Player Flee': { rule: node('player-flee') },
  'Evade, unwired': { rule: node('evade') },
  'Pursue, wired to Player': { who: node('player'), rule: node('pursue', { quarry: wire('who.mover') }) },
  "Flee from Player's position": { who: node('player'), rule: node('flee', { target: wire('who.position') }) },
  Hide: { post: node('column', { base: [36, 0, 8], radius: 1 }), rule: node('hide', { obstacles: wire('post') }) },
};

/** One agent beside each player. */
async function herd(nodes) {
  const deer = node('species', { count: 0, steering: wire('rule') });
  const world = { dimensions: 2, size: [200, 5, 200], edges: 'bounce' };
  const flock = await loadFlock({ flockwright: 1, world, nodes: { ...nodes, deer } });
  flock.spawn(PLAYERS.map(({ position: [x, , z] }) => ({ position: [x + 2, 0, z + 3], velocity: [0, 0, 0] })));
  return flock;
}

function placesAfter(flock) {
  flock.step(20);
  return [0, 1, 2].map((id) => flock.agent(id).position);
}

test.each(Object.keys(RULES))(
  'with %s, each agent does what it would if its nearest player were the only one',
  async (name) => {
    const flock = await herd(RULES[name]);
    const start = flock.snapshot();
    flock.setPlayers(PLAYERS);
    flock.restore(start);
    const together = placesAfter(flock);
    const alone = PLAYERS.map(({ position, velocity }) => {
      flock.setPlayer(position, velocity);
      flock.restore(start);
      return placesAfter(flock);
    });
    expect(together).toEqual(alone.map((places, id) => places[id]));
    expect(alone[2][2]).not.toEqual(alone[0][2]);
  },
);

test('an empty list takes every player away, and a wrong one is refused and changes nothing', async () => {
  const flock = await herd(RULES['Player Flee']);
  flock.setPlayers(PLAYERS);
  flock.setPlayers([]);
  expect(() => flock.setPlayers([PLAYERS[0], { position: [1, NaN, 0] }])).toThrow(
    "A player's position should be three",
  );
  expect(() => flock.setPlayers([[1, 0, 0]])).toThrow('A player should be an object');
  expect(() => flock.setPlayers(PLAYERS[0])).toThrow('The players should be a list');
  expect(placesAfter(flock)).toEqual([[-38, 0, 3], [2, 0, 43], [42, 0, 3]]); // prettier-ignore
});
