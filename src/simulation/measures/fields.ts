import type { Triple } from '../../document/types';
import { valuesIn, type Cells } from '../../ir/cells';
import type { FieldMeasures } from './names';

export function measureField(cells: Cells, [width, , depth]: Triple): FieldMeasures {
  const values = valuesIn(cells);
  let sum = 0;
  let smallest = Infinity;
  let largest = -Infinity;
  for (let cell = 0; cell < values.length; cell++) {
    const value = values[cell]!;
    sum += value;
    if (value < smallest) smallest = value;
    if (value > largest) largest = value;
  }
  const mean = sum / values.length;
  return { total: mean * width * depth, mean, smallest, largest };
}
