import { expect, test, vi } from 'vitest';
import { library } from '../../../nodes';

test.each(['pursue', 'player-flee', 'follow-leader'])(
  'a game that asks only for %s gets the nodes inside it',
  async (type) => {
    vi.resetModules();
    const { loadLibrary } = await import('../../../nodes/on-demand');
    const loaded = await loadLibrary(new Set([type]));
    const inside = (outer) =>
      Object.values(library.get(outer)?.nodes ?? {}).flatMap((node) => [node.type, ...inside(node.type)]);
    expect(inside(type).filter((each) => library.has(each) && !loaded.has(each))).toEqual([]);
    expect(loaded.has('city')).toBe(false);
  },
);
