// The covariance matrix adaptation evolution strategy (CMA-ES) of Hansen and Ostermeier, with its usual rates.
// It uses only the order of each generation, which is what lets it bear noise and cliffs.

import { clamp } from '../../geometry/clamp';
import { along, dot, rootOf, solveLower, type Matrix, type Vector } from './matrix';

const WIDEST_STEP = 0.5;

/** A cloud of points in the unit cube that moves, shrinks and stretches towards the best of them. */
export class Evolution {
  /** The points in a generation. */
  readonly size: number;
  private readonly weights: Vector;
  /** How many equal parents the weights are worth. */
  private readonly parents: number;
  private covariance: Matrix;
  private stepPath: Vector;
  private shapePath: Vector;

  constructor(
    public mean: Vector,
    private step: number,
    private readonly random: () => number,
  ) {
    this.size = Math.max(6, 4 + Math.floor(3 * Math.log(mean.length)));
    const raw = Array.from({ length: this.size >> 1 }, (_, rank) => Math.log((this.size + 1) / 2 / (rank + 1)));
    const total = raw.reduce((sum, each) => sum + each);
    this.weights = raw.map((each) => each / total);
    this.parents = 1 / dot(this.weights, this.weights);
    this.covariance = mean.map((_, row) => mean.map((__, column) => +(row === column)));
    this.stepPath = mean.map(() => 0);
    this.shapePath = this.stepPath;
  }

  /** The cloud's standard deviation along its widest axis. */
  get width(): number {
    return this.step * Math.sqrt(Math.max(...this.covariance.map((row, index) => row[index]!)));
  }

  generation(): Vector[] {
    const root = rootOf(this.covariance);
    return Array.from({ length: this.size }, () => {
      const normal = this.mean.map(() => this.normal());
      return this.mean.map((centre, axis) => clamp(centre + this.step * dot(root[axis]!, normal), 0, 1));
    });
  }

  /** Takes the last generation, with the best first. */
  learn(ranked: readonly Vector[]): void {
    const { weights, parents, mean, step } = this;
    const n = mean.length;
    const moves = weights.map((_, rank) => along(ranked[rank]!, mean, -1).map((each) => each / step));
    const weighted = (of: (move: Vector) => number): number => dot(weights, moves.map(of));
    const shift = mean.map((_, axis) => weighted((move) => move[axis]!));
    const follow = (path: Vector, move: Vector, rate: number): Vector =>
      path.map((each, axis) => (1 - rate) * each + Math.sqrt(rate * (2 - rate) * parents) * move[axis]!);

    const stepRate = (parents + 2) / (n + parents + 5);
    const pathRate = (4 + parents / n) / (n + 4 + (2 * parents) / n);
    const rankOne = 2 / ((n + 1.3) ** 2 + parents);
    const rankMany = Math.min(1 - rankOne, (2 * (parents - 2 + 1 / parents)) / ((n + 2) ** 2 + parents));
    const damping = 1 + stepRate + 2 * Math.max(0, Math.sqrt((parents - 1) / (n + 1)) - 1);
    const lengthByChance = Math.sqrt(n) * (1 - 1 / (4 * n) + 1 / (21 * n * n));

    this.stepPath = follow(this.stepPath, solveLower(rootOf(this.covariance), shift), stepRate);
    this.shapePath = follow(this.shapePath, shift, pathRate);
    this.covariance = this.covariance.map((row, i) =>
      row.map(
        (each, j) =>
          (1 - rankOne - rankMany) * each +
          rankOne * this.shapePath[i]! * this.shapePath[j]! +
          rankMany * weighted((move) => move[i]! * move[j]!),
      ),
    );
    this.mean = along(mean, shift, step);
    const growth = (stepRate / damping) * (Math.hypot(...this.stepPath) / lengthByChance - 1);
    this.step = Math.min(WIDEST_STEP, step * Math.exp(growth));
  }

  private normal(): number {
    return Math.sqrt(-2 * Math.log(1 - this.random())) * Math.cos(2 * Math.PI * this.random());
  }
}
