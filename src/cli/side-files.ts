import { readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, isAbsolute, relative, resolve, sep } from 'node:path';
import { checkGltfSize, type SideFiles } from '../formats/gltf-links';
import { noteInput } from './file-guard';

export function readModelFile(file: string): Uint8Array {
  noteInput(file);
  checkGltfSize(statSync(file).size);
  const bytes = readFileSync(file);
  return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** The plain files in a model's folder and below it. A path or a link that leads out of it finds nothing. */
export function sideFilesOf(model: string): SideFiles {
  const folder = realpathSync(dirname(model));
  const isInside = (path: string): boolean => {
    const way = relative(folder, path);
    return !isAbsolute(way) && way.split(sep)[0] !== '..';
  };
  const find = (path: string): string | undefined => {
    try {
      const real = isInside(resolve(folder, path)) ? realpathSync(resolve(folder, path)) : undefined;
      return real !== undefined && isInside(real) && statSync(real).isFile() ? real : undefined;
    } catch {
      return undefined;
    }
  };
  return (path) => {
    // Exporters write the folders of the machine that they ran on, and macOS spells accents its own way.
    const names = [path, path.slice(path.lastIndexOf('/') + 1)];
    const spellings = names.flatMap((name) => [name, name.normalize('NFC'), name.normalize('NFD')]);
    const found = spellings.map(find).find((file) => file !== undefined);
    return Promise.resolve(found === undefined ? undefined : readModelFile(found));
  };
}
