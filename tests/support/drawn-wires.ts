/** Points along a path, at most two units apart, from the calls that drew it. */
export function pointsAlong(calls) {
  const points = [];
  for (const [name, ...numbers] of calls) {
    const [x0, y0] = points.at(-1) ?? numbers;
    const isCurve = name === 'bezierCurveTo';
    const [x3, y3] = isCurve ? numbers.slice(4) : numbers;
    const [x1, y1, x2, y2] = isCurve ? numbers : [x0, y0, x3, y3];
    const steps = 1 + Math.ceil(Math.hypot(x3 - x0, y3 - y0));
    for (let step = 1; step <= steps; step++) {
      const t = step / steps;
      const mix = (a, b, c, d) => (1 - t) ** 3 * a + 3 * (1 - t) ** 2 * t * b + 3 * (1 - t) * t * t * c + t ** 3 * d;
      points.push([mix(x0, x1, x2, x3), mix(y0, y1, y2, y3)]);
    }
  }
  return points;
}

export const passesUnder = (points, box) =>
  points.some(([x, y]) => x > box.x + 1 && x < box.x + box.width - 1 && y > box.y + 1 && y < box.y + box.height - 1);

export const overlapping = (boxes) =>
  boxes.filter((a) =>
    boxes.some(
      (b) => a !== b && a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height,
    ),
  );
