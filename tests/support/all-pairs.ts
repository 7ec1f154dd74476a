// The contract's arithmetic in doubles, over all pairs. It shares no code with the product.

const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const scaled = (a, by) => a.map((value) => value * by);
const plus = (a, b) => a.map((value, axis) => value + b[axis]);
const mean = (vectors) => scaled(vectors.reduce(plus, [0, 0, 0]), 1 / (vectors.length || 1));

export function allPairsStep(agents, document) {
  const { near, apart, align, gather, birds } = Object.fromEntries(
    Object.entries(document.nodes).map(([id, node]) => [id, node.inputs]),
  );
  const { timeStep = 0.02, world: { size = [60, 30, 60], edges = 'wrap' } = {} } = document;
  const { viewAngle = 360, nearest = 0 } = near;
  const { mass = 1, maxForce = 0, minSpeed = 0, maxSpeed } = birds;
  const low = [-size[0] / 2, 0, -size[2] / 2];

  return agents.map(({ p, v }, index) => {
    let seen = agents
      .filter((_, other) => other !== index)
      .map((other) => {
        const direct = plus(other.p, scaled(p, -1));
        const d =
          edges === 'wrap' ? direct.map((part, axis) => part - size[axis] * Math.round(part / size[axis])) : direct;
        return { d, v: other.v, far: Math.sqrt(dot(d, d)) };
      })
      .filter(({ far }) => far < near.radius)
      .filter(
        ({ d, far }) =>
          viewAngle >= 360 || (Math.acos(dot(d, v) / far / Math.hypot(...v)) * 180) / Math.PI <= viewAngle / 2,
      );
    if (nearest > 0) seen = seen.sort((a, b) => a.far - b.far).slice(0, nearest);

    let force = [
      scaled(
        mean(seen.filter(({ far }) => far < apart.distance).map(({ d, far }) => scaled(d, -1 / far ** 2))),
        apart.weight,
      ),
      scaled(mean(seen.map((other) => plus(other.v, scaled(v, -1)))), align.weight),
      scaled(mean(seen.map(({ d }) => d)), gather.weight),
    ].reduce(plus);
    if (maxForce > 0) force = scaled(force, Math.min(1, maxForce / Math.hypot(...force)));
    let velocity = plus(v, scaled(force, timeStep / mass));
    const speed = Math.hypot(...velocity);
    velocity = scaled(velocity, Math.min(Math.max(speed, minSpeed), maxSpeed) / speed);

    const position = plus(p, scaled(velocity, timeStep)).map((at, axis) => {
      const high = low[axis] + size[axis];
      if (edges === 'open' || (at >= low[axis] && at <= high)) return at;
      if (edges === 'wrap') return at + (at > high ? -size[axis] : size[axis]);
      velocity[axis] *= -1;
      return 2 * (at > high ? high : low[axis]) - at;
    });
    return { p: position, v: velocity };
  });
}
