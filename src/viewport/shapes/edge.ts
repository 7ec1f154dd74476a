import { clamp } from '../../geometry/clamp';
import { FIELD_LANE, type Field } from '../../ir/scene';

/** How far along the edge the ground is averaged to each side, for each metre outside it. */
const SPREAD = 0.6;

/** The top of the land or the water along the world's edge, from which the country outside starts. */
export class Edge {
  /** For each sample on the way round, the sum of the tops before it. The last is that of the whole way. */
  private readonly sums: Float64Array;
  private readonly last: number;

  constructor(private readonly field: Field) {
    const { resolution, table } = field;
    const last = (this.last = resolution - 1);
    this.sums = new Float64Array(last * 4 + 1);
    for (let along = 0; along < last * 4; along++) {
      const step = along % last;
      const column = [step, last, last - step, 0][Math.floor(along / last)]!;
      const row = [0, step, last, last - step][Math.floor(along / last)]!;
      const at = (row * resolution + column) * 4;
      this.sums[along + 1] = this.sums[along]! + table[at]! + table[at + FIELD_LANE.water]!;
    }
  }

  /** For a place outside the world. It is the mean of ever more of the edge, so what the edge cuts spreads and sinks. */
  topBeyond(x: number, z: number): number {
    const { last } = this;
    const [width, , length] = this.field.size;
    const column = clamp(x / width + 0.5, 0, 1) * last;
    const row = clamp(z / length + 0.5, 0, 1) * last;
    const across = Math.max(Math.abs(x) - width / 2, 0);
    const down = Math.max(Math.abs(z) - length / 2, 0);
    const along = row === 0 || column === last ? column + row : last * 4 - column - row;
    const reach = 0.5 + (Math.sqrt(across * across + down * down) * SPREAD * last * 2) / (width + length);
    return (this.sumTo(along + 0.5 + reach) - this.sumTo(along + 0.5 - reach)) / (reach * 2);
  }

  private sumTo(along: number): number {
    const { sums } = this;
    const count = sums.length - 1;
    const turns = Math.floor(along / count);
    const rest = along - turns * count;
    const before = Math.min(Math.floor(rest), count - 1);
    return turns * sums[count]! + sums[before]! + (sums[before + 1]! - sums[before]!) * (rest - before);
  }
}
