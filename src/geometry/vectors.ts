type Triple = readonly [number, number, number];

export function plus(a: Triple, b: Triple): Triple {
  return [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
}

export function minus(a: Triple, b: Triple): Triple {
  return [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
}

export function scaled(vector: Triple, factor: number): Triple {
  return [vector[0] * factor, vector[1] * factor, vector[2] * factor];
}

export function lengthOf(vector: Triple): number {
  return Math.hypot(...vector);
}

export function tripleAt(values: ArrayLike<number>, at: number): Triple {
  return [values[at]!, values[at + 1]!, values[at + 2]!];
}
