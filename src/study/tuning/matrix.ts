export type Vector = readonly number[];
export type Matrix = readonly Vector[];

export function dot(a: Vector, b: Vector): number {
  return a.reduce((sum, each, index) => sum + each * (b[index] ?? 0), 0);
}

/** a + factor × b. */
export function along(a: Vector, b: Vector, factor: number): number[] {
  return a.map((each, index) => each + factor * b[index]!);
}

export function distance(a: Vector, b: Vector): number {
  return Math.hypot(...along(a, b, -1));
}

/** Cholesky's lower triangle L, for which L × Lᵀ is the given symmetric matrix. */
export function rootOf(matrix: Matrix): Matrix {
  const root: number[][] = [];
  for (const [index, given] of matrix.entries()) {
    const row = solveLower(root, given.slice(0, index));
    root.push([...row, Math.sqrt(Math.max(1e-12, given[index]! - dot(row, row)))]);
  }
  return root;
}

/** The x for which L × x is `wanted`. */
export function solveLower(lower: Matrix, wanted: Vector): number[] {
  const found: number[] = [];
  for (const [index, each] of wanted.entries()) found.push((each - dot(found, lower[index]!)) / lower[index]![index]!);
  return found;
}

/** The x for which a symmetric, positive matrix times x is `wanted`. */
export function solve(matrix: Matrix, wanted: Vector): number[] {
  const root = rootOf(matrix);
  const found = solveLower(root, wanted);
  for (let row = found.length - 1; row >= 0; row--) {
    found[row]! /= root[row]![row]!;
    for (let above = 0; above < row; above++) found[above]! -= root[row]![above]! * found[row]!;
  }
  return found;
}

/** The x that brings each row × x nearest to its `wanted`, while `damping` keeps x small. */
export function leastSquares(rows: Matrix, wanted: Vector, damping: number): number[] {
  const columns = rows[0]!.map((_, column) => rows.map((row) => row[column]!));
  const normal = columns.map((a, i) => columns.map((b, j) => dot(a, b) + (i === j ? damping : 0)));
  const pulls = columns.map((column) => dot(column, wanted));
  return solve(normal, pulls);
}
