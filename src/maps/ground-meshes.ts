import type { StillMesh } from '../formats/gltf-still';
import { clamp } from '../geometry/clamp';
import { FIELD_LANE, type Field } from '../ir/scene';

/** Two triangles for each cell that is wanted, wound to face up. */
function cellsOf(side: number, isWanted: (corner: number) => boolean): Uint32Array<ArrayBuffer> {
  const indices = new Uint32Array((side - 1) ** 2 * 6);
  let count = 0;
  for (let near = 0; near < side * (side - 1); near++) {
    const far = near + side;
    if (near % side === side - 1 || !(isWanted(near) || isWanted(near + 1) || isWanted(far) || isWanted(far + 1)))
      continue;
    indices.set([near, far, near + 1, near + 1, far, far + 1], count);
    count += 6;
  }
  return count < indices.length ? indices.slice(0, count) : indices;
}

/** A vertex for each sample. */
export function landMesh(field: Field): StillMesh {
  const { resolution: side, size, table } = field;
  const last = side - 1;
  const positions = new Float32Array(side * side * 3);
  const normals = new Float32Array(side * side * 3);
  const heightAt = (column: number, row: number): number => table[(row * side + column) * 4 + FIELD_LANE.height]!;
  for (let row = 0, at = 0; row < side; row++) {
    const north = Math.max(row - 1, 0);
    const south = Math.min(row + 1, last);
    for (let column = 0; column < side; column++, at += 3) {
      const west = Math.max(column - 1, 0);
      const east = Math.min(column + 1, last);
      const x = ((heightAt(west, row) - heightAt(east, row)) * last) / ((east - west) * size[0]);
      const z = ((heightAt(column, north) - heightAt(column, south)) * last) / ((south - north) * size[2]);
      const length = Math.hypot(x, 1, z);
      positions.set([(column / last - 0.5) * size[0], heightAt(column, row), (row / last - 0.5) * size[2]], at);
      normals.set([x / length, 1 / length, z / length], at);
    }
  }
  return { name: 'Terrain', finish: 'ground', positions, normals, indices: cellsOf(side, () => true) };
}

/** The surface of the wet cells. It runs on level to the first dry sample, so that the bank cuts it off. */
export function waterMesh({ resolution: side, size, table }: Field): StillMesh {
  const isWet = (index: number): boolean => table[index * 4 + FIELD_LANE.water]! > 0;
  const surface = (index: number): number =>
    table[index * 4 + FIELD_LANE.height]! + table[index * 4 + FIELD_LANE.water]!;
  const levelBeside = (column: number, row: number): number => {
    const around = [-1, 0, 1].flatMap((down) =>
      [-1, 0, 1].map((across) => clamp(row + down, 0, side - 1) * side + clamp(column + across, 0, side - 1)),
    );
    return Math.min(surface(row * side + column), ...around.filter(isWet).map(surface));
  };
  const positions: number[] = [];
  const numbers = new Int32Array(side * side).fill(-1);
  const indices = cellsOf(side, isWet).map((index) => {
    if (numbers[index]! < 0) {
      const column = index % side;
      const row = Math.floor(index / side);
      const y = isWet(index) ? surface(index) : levelBeside(column, row);
      numbers[index] =
        positions.push((column / (side - 1) - 0.5) * size[0], y, (row / (side - 1) - 0.5) * size[2]) / 3 - 1;
    }
    return numbers[index]!;
  });
  return { name: 'Water', finish: 'water', positions: Float32Array.from(positions), indices };
}
