import { extname } from 'node:path';
import { indexOfField } from '../document/field-names';
import { messageOf, orElse } from '../document/problems';
import type { Graph, Triple } from '../document/types';
import { FIELD_EXTENSIONS, writeField, type FieldExtension } from '../formats/field';
import { valuesIn, type Cells } from '../ir/cells';
import { measureField } from '../simulation/measures/fields';
import { failUsage } from './errors';
import { writeOutput } from './output';

export interface FieldFile {
  readonly field: number;
  readonly file: string;
  readonly extension: FieldExtension;
}

/** Reads each `--field ID=FILE`, so that a wrong one is refused before the run. */
export function fieldFilesOf(flags: readonly string[], graph: Graph, names: readonly string[]): FieldFile[] {
  return flags.map((flag) => {
    const refuse = (reason: string): never => failUsage(`--field ${flag}: ${reason}`);
    const [, name = '', file = ''] =
      /^(.+?)=(.+)$/s.exec(flag) ?? refuse('Write it as ID=FILE, such as grass=grass.csv.');
    const field = orElse(
      () => indexOfField(graph, names, name),
      (error) => refuse(messageOf(error)),
    );
    const extension = FIELD_EXTENSIONS.find((each) => each === (extname(file).toLowerCase() || '.csv'));
    return {
      field,
      file,
      extension: extension ?? refuse(`The formats of a field are ${FIELD_EXTENSIONS.join(', ')}.`),
    };
  });
}

export function writeFieldFile({ file, extension }: FieldFile, cells: Cells, size: Triple): Promise<void> {
  return writeOutput(file, async (write) => {
    for (const piece of writeField({ ...cells, size, values: valuesIn(cells) }, extension)) await write(piece);
  });
}

export function describeField(cells: Cells, size: Triple): string {
  const { total, smallest, largest } = measureField(cells, size);
  const short = (value: number): number => +value.toPrecision(6);
  return `${cells.columns} × ${cells.rows} cells, total ${short(total)}, from ${short(smallest)} to ${short(largest)} a m²`;
}
