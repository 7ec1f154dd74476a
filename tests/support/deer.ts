import { graph, node, wire } from './graphs';

export const FLAT = { world: { dimensions: 2, size: [60, 10, 60], edges: 'bounce' } };

/** Deer that stand still, with a value of every kind. `health` is read by nothing, and `inner/tired` is in a group. */
export function deerGraph(nodes = {}, deer = {}, rest = {}) {
  const groups = {
    tiring: {
      inputs: [],
      outputs: [{ name: 'value', type: 'float' }],
      nodes: {
        tired: node('memory', { start: 0, next: wire('more') }),
        more: node('add', { a: wire('tired'), b: 1 }),
        out: node('group-output', { value: wire('tired') }),
      },
    },
  };
  return graph(
    {
      health: node('memory', { start: 100 }),
      home: node('memory', { start: [1, 2, 3] }),
      rank: node('attribute', { name: 'Social rank', fallback: 7 }),
      pride: node('memory', { start: wire('rank') }),
      calm: node('transition', { from: 'flee', to: 'graze', after: 0.2 }),
      mood: node('modes', { names: 'graze, flee, rest', transitions: wire('calm') }),
      inner: node('group:tiring'),
      deer: node('species', { count: 5, movement: 'walk', maxSpeed: 0, tint: wire('inner'), ...deer }),
      ...nodes,
    },
    { ...FLAT, groups, ...rest },
  );
}
