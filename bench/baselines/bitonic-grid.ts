import type { Device, Target, Texture } from '../../src/backends/gpu/device';
import { Layers, release } from '../../src/backends/gpu/layers';
import { HEADER } from '../../src/backends/gpu/sources';
import { RULES, type Contender, type Workload } from '../workload';
import { rulesGlsl } from './rules-glsl';

/** A WebGL2 grid as it is usually written: a bitonic sort of (cell, slot), cell starts, a reorder, and the rules. */
export function bitonicGrid({ count, side, start }: Workload, device: Device): Contender {
  const { gl } = device;
  const cells = Math.floor(side / RULES.radius);
  const state = new Layers(device, count, 2);
  const sorted = new Layers(device, count, 2);
  const rows = new Float32Array(count * 8);
  for (const id of start.ids)
    rows.set(
      [...start.positions.subarray(id * 3, id * 3 + 3), id, ...start.velocities.subarray(id * 3, id * 3 + 3)],
      id * 8,
    );
  state.upload(rows);
  const list = (format: number, length: number): { texture: Texture; target: Target } => {
    const texture = device.texture(format, length);
    return { texture, target: device.target([{ texture }]) };
  };
  let order = list(gl.RG32I, count);
  let spare = list(gl.RG32I, count);
  const starts = list(gl.R32I, cells ** 3 + 1);

  const common = `${HEADER}${rulesGlsl(side)}
    uniform sampler2DArray state;
    uniform isampler2D order, starts;
    const int CELLS = ${cells}, SHIFT = ${state.texture.shift}, CELL_SHIFT = ${starts.texture.shift};
    ivec2 at(int index, int shift) { return ivec2(index & ((1 << shift) - 1), index >> shift); }
    int here(int shift) { return (int(gl_FragCoord.y) << shift) + int(gl_FragCoord.x); }
    vec4 layer(int slot, int which) { return texelFetch(state, ivec3(at(slot, SHIFT), which), 0); }
    ivec2 entry(int index) { return texelFetch(order, at(index, SHIFT), 0).xy; }
    ivec3 cellOf(vec3 position) { return min(ivec3((position - LOW) * float(CELLS) / SIDE), CELLS - 1); }
    `;
  const twoLayers = 'layout(location = 0) out vec4 place; layout(location = 1) out vec4 motion;';
  const [keys, exchange, findStarts, reorder, rules] = [
    `out ivec2 result;
    void main() {
      ivec3 cell = cellOf(layer(here(SHIFT), 0).xyz);
      result = ivec2((cell.z * CELLS + cell.y) * CELLS + cell.x, here(SHIFT));
    }`,
    `uniform int block, stride; out ivec2 result;
    void main() {
      int index = here(SHIFT);
      ivec2 mine = entry(index), other = entry(index ^ stride);
      bool wantsLess = ((index & stride) == 0) == ((index & block) == 0);
      result = (wantsLess ? other.x < mine.x : other.x > mine.x) ? other : mine;
    }`,
    `out int result;
    void main() {
      int low = 0, high = ${count};
      while (low < high) {
        int middle = (low + high) >> 1;
        if (entry(middle).x < here(CELL_SHIFT)) low = middle + 1; else high = middle;
      }
      result = low;
    }`,
    `${twoLayers}
    void main() { int slot = entry(here(SHIFT)).y; place = layer(slot, 0); motion = layer(slot, 1); }`,
    `${twoLayers}
    void main() {
      int self = here(SHIFT);
      vec4 own = layer(self, 0);
      vec3 position = own.xyz;
      ivec3 low = max(cellOf(position) - 1, 0), high = min(cellOf(position) + 2, CELLS);
      for (int z = low.z; z < high.z; z++) for (int y = low.y; y < high.y; y++) {
        int row = (z * CELLS + y) * CELLS;
        int end = texelFetch(starts, at(row + high.x, CELL_SHIFT), 0).x;
        for (int slot = texelFetch(starts, at(row + low.x, CELL_SHIFT), 0).x; slot < end; slot++) {
          vec3 offset = layer(slot, 0).xyz - position;
          float squared = dot(offset, offset);
          if (squared < RADIUS * RADIUS && slot != self) meet(offset, squared, layer(slot, 1).xyz);
        }
      }
      vec3 velocity = steered(layer(self, 1).xyz);
      move(position, velocity);
      place = vec4(position, own.w);
      motion = vec4(velocity, 0.0);
    }`,
  ].map((source) => device.link(common + source));

  return {
    step: () =>
      device.compute(() => {
        device.draw(keys!, { state: state.texture }, order.target);
        for (let block = 2; block <= count; block *= 2) {
          for (let stride = block / 2; stride >= 1; stride /= 2) {
            device.draw(exchange!, { order: order.texture, block, stride }, spare.target);
            [order, spare] = [spare, order];
          }
        }
        device.draw(findStarts!, { order: order.texture }, starts.target);
        device.draw(reorder!, { order: order.texture, state: state.texture }, sorted.targets[0]!);
        device.draw(rules!, { state: sorted.texture, starts: starts.texture }, state.targets[0]!);
      }),
    finish: () => state.wait(),
    velocities() {
      const all = state.download();
      const byId = new Float32Array(count * 3);
      for (let row = 0; row < count * 8; row += 8) byId.set(all.subarray(row + 4, row + 7), all[row + 3]! * 3);
      return byId;
    },
    dispose() {
      for (const layers of [state, sorted]) layers.dispose();
      for (const { texture, target } of [order, spare, starts]) release(gl, [texture], [target]);
      for (const shader of [keys, exchange, findStarts, reorder, rules]) gl.deleteProgram(shader!.handle);
    },
  };
}
