import type { CellTextures } from './cell-textures';
import type { Device, Shader, Target, Texture, UniformValues } from './device';
import { Layers, release } from './layers';
import { MergeSort } from './sorter';
import { DEPOSIT_BLOCK, SHADERS } from './sources';

/** Adds a population's deposits to the sums of cells. They are sorted by cell and gathered, since not every GPU blends floats. */
export class Depositor {
  private readonly deposits: Layers;
  private readonly sorter: MergeSort;
  private readonly blocks: Texture;
  private readonly blockTarget: Target;

  constructor(
    private readonly device: Device,
    readonly count: number,
  ) {
    this.deposits = new Layers(device, count, 1);
    this.sorter = new MergeSort(device, count);
    this.blocks = device.texture(device.gl.R32F, Math.ceil(count / DEPOSIT_BLOCK));
    this.blockTarget = device.target([{ texture: this.blocks }]);
  }

  get bytes(): number {
    return this.deposits.texture.bytes + this.sorter.bytes + this.blocks.bytes;
  }

  /** `shader` writes each agent's deposit. The first of a step clears the sums. */
  add(shader: Shader, values: UniformValues, sums: CellTextures, sum: number, isFirst: boolean): void {
    const { device, deposits, blocks, count } = this;
    const { columns } = sums;
    if (count > 0) device.draw(shader, { ...values, count }, deposits.targets[0]!);
    const { texture } = deposits;
    const { keys, slots } = this.sorter.sort(SHADERS.depositKeys, { deposits: texture, shift: texture.shift, columns });
    const sorted = { keys, amounts: slots, count, sortShift: keys.shift, blockShift: blocks.shift };
    if (count >= DEPOSIT_BLOCK) device.draw(device.fixed(SHADERS.depositBlocks), sorted, this.blockTarget);
    sums.draw(device.fixed(SHADERS.depositSums), {
      ...sorted,
      blocks,
      sumsBefore: sums.texture,
      isFirst: +isFirst,
      sum,
      columns,
    });
    sums.swap();
  }

  dispose(): void {
    this.deposits.dispose();
    this.sorter.dispose();
    release(this.device.gl, [this.blocks], [this.blockTarget]);
  }
}
