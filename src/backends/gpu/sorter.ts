import { cellCount, type GridShape } from '../../ir/grid';
import type { Device, Target, Texture, UniformValues } from './device';
import { release, type Layers } from './layers';
import { MARK_BITS, SHADERS } from './sources';

export interface Order {
  readonly keys: Texture;
  readonly slots: Texture;
  readonly target: Target;
}

/** Sorts keys, each of which carries a slot or any other integer. */
export class MergeSort {
  private readonly orders: readonly [Order, Order];

  constructor(
    private readonly device: Device,
    private readonly count: number,
  ) {
    const order = (): Order => {
      const list = (): Texture => device.texture(device.gl.RGBA32I, Math.ceil(count / 4));
      const keys = list();
      const slots = list();
      return { keys, slots, target: device.target([{ texture: keys }, { texture: slots }]) };
    };
    this.orders = [order(), order()];
  }

  get bytes(): number {
    return this.orders[0].keys.bytes * 4;
  }

  /** `keysShader` writes the keys, each four of them in order. */
  sort(keysShader: string, values: UniformValues): Order {
    const { device, count } = this;
    let [order, spare] = this.orders;
    const sortShift = order.keys.shift;
    const total = Math.ceil(count / 4) * 4;
    if (count > 0) device.draw(device.fixed(keysShader), { ...values, count, sortShift }, order.target);
    for (let run = 4; run < total; run *= 2) {
      const before = { keysBefore: order.keys, slotsBefore: order.slots, sortShift, run, total };
      device.draw(device.fixed(SHADERS.merge), before, spare.target);
      [order, spare] = [spare, order];
    }
    return order;
  }

  dispose(): void {
    for (const { keys, slots, target } of this.orders) release(this.device.gl, [keys, slots], [target]);
  }
}

interface List {
  readonly texture: Texture;
  readonly target: Target;
}

/** Sorts one population by grid cell, and finds where each cell starts. */
export class Sorter {
  private readonly keys: MergeSort;
  private cells: { readonly count: number; readonly starts: List; readonly marks: List } | undefined;

  constructor(
    private readonly device: Device,
    private readonly count: number,
  ) {
    this.keys = new MergeSort(device, count);
  }

  /** Fills `sorted`, and returns the uniforms with which a kernel searches it as population `index`. */
  sort(state: Layers, sorted: Layers, shape: GridShape, index: number): UniformValues {
    const { device, count } = this;
    const {
      starts: { texture: starts, target },
      marks,
    } = this.cellsFor(shape);
    const agents = { count, state: state.texture, shift: state.texture.shift };
    const order = this.keys.sort(SHADERS.keys, { ...agents, ...gridUniforms('grid', shape, starts) });
    const common = { ...agents, sortShift: order.keys.shift };
    const markShift = marks.texture.shift;
    device.draw(device.fixed(SHADERS.marks), { ...common, keys: order.keys, cellShift: markShift }, marks.target);
    const between = { keys: order.keys, cellShift: starts.shift, marks: marks.texture, markShift };
    device.draw(device.fixed(SHADERS.starts), { ...common, ...between }, target);
    sorted.targets.forEach((layers, draw) => {
      const firstLayer = draw * device.layersPerDraw;
      const shader = SHADERS.reorder[Math.min(device.layersPerDraw, sorted.layerCount - firstLayer) - 1]!;
      if (count > 0) device.draw(device.fixed(shader), { ...common, slots: order.slots, firstLayer }, layers);
    });
    return { [`starts${index}`]: starts, ...gridUniforms(`grid${index}`, shape, starts) };
  }

  get bytes(): number {
    return this.keys.bytes + (this.cells ? this.cells.starts.texture.bytes + this.cells.marks.texture.bytes : 0);
  }

  dispose(): void {
    this.keys.dispose();
    this.releaseCells();
  }

  private cellsFor(shape: GridShape): { starts: List; marks: List } {
    const count = cellCount(shape) + 1;
    if (this.cells?.count !== count) {
      this.releaseCells();
      const list = (length: number): List => {
        const texture = this.device.texture(this.device.gl.R32I, length);
        return { texture, target: this.device.target([{ texture }]) };
      };
      this.cells = { count, starts: list(count), marks: list((count >> MARK_BITS) + 2) };
    }
    return this.cells;
  }

  private releaseCells(): void {
    for (const list of [this.cells?.starts, this.cells?.marks])
      if (list) release(this.device.gl, [list.texture], [list.target]);
  }
}

function gridUniforms(name: string, shape: GridShape, starts: Texture): UniformValues {
  const perPeriod = shape.period.map((length) => (length > 0 ? 1 / length : 0));
  return Object.fromEntries(
    Object.entries({ ...shape, perPeriod, cellShift: starts.shift }).map(([field, value]) => [
      `${name}.${field}`,
      value,
    ]),
  );
}
