import { agentsOf, distance, graph, node, simulate, wire } from './graphs';

export const WIDE = { world: { size: [100, 60, 100], edges: 'bounce' } };

/** Where the agents of a species start on the node `shape`. They are tiny, so that they stand on the very surface. */
export function startsOn(nodes, count, species = {}, settings = WIDE) {
  const start = node('spawn-shape', { shape: wire('shape') });
  const flock = node('species', { count, size: 0.001, spawn: wire('start'), ...species });
  const simulation = simulate(graph({ ...nodes, start, flock }, settings));
  const points = agentsOf(simulation).map(({ p }) => p);
  const warnings = simulation.warnings().map(({ message }) => message);
  simulation.dispose();
  return { points, warnings };
}

/** From each of some places to the nearest point that is not itself. */
export function gapsTo(points, places = points) {
  return places.map((place) =>
    points.reduce((gap, point) => (point === place ? gap : Math.min(gap, distance(point, place))), Infinity),
  );
}

/** The least total squared distance of any one-to-one matching, to a part in a million, by Bertsekas's auction. */
export function leastSquares(from, to) {
  const costs = from.map((start) => Float64Array.from(to, (end) => distance(start, end) ** 2));
  const prices = new Float64Array(to.length);
  let owners = [];
  for (let raise = 100; raise > 1e-6; raise /= 6) {
    owners = to.map(() => -1);
    const bidders = [...from.keys()];
    while (bidders.length > 0) {
      const bidder = bidders.pop();
      let [best, first, second] = [0, Infinity, Infinity];
      for (let item = 0; item < to.length; item++) {
        const cost = costs[bidder][item] + prices[item];
        if (cost < first) [best, first, second] = [item, cost, first];
        else if (cost < second) second = cost;
      }
      prices[best] += second - first + raise;
      if (owners[best] >= 0) bidders.push(owners[best]);
      owners[best] = bidder;
    }
  }
  return owners.reduce((sum, owner, item) => sum + costs[owner][item], 0);
}
