import { statSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import type { Part } from './check';

const files = import.meta.glob<Part>('./parts/*.ts', { eager: true, import: 'default' });
const PARTS: ReadonlyMap<string, Part> = new Map(
  Object.entries(files).map(([path, part]) => [basename(path, '.ts'), part]),
);

/** Returns the exit code: 1 for a miss or a named part with nothing to check, and 2 for a wrong call. */
export async function main(
  args: readonly string[],
  workingFolder: string,
  output: Pick<Console, 'log' | 'error'>,
  parts = PARTS,
): Promise<number> {
  const named = new Set(args.filter((arg) => parts.has(arg)));
  const stray = args.find(
    (arg, index) =>
      !named.has(arg) &&
      (index > 0 || !statSync(resolve(workingFolder, arg), { throwIfNoEntry: false })?.isDirectory()),
  );
  if (stray !== undefined) {
    output.error(`"${stray}" is neither a part nor, as the first argument, a folder.`);
    output.error(
      `Usage: npm run conformance -- [FOLDER] [PART…], where the parts are ${[...parts.keys()].join(', ')}.`,
    );
    return 2;
  }

  const folder = args[0] === undefined || named.has(args[0]) ? undefined : resolve(workingFolder, args[0]);
  let isMet = true;
  for (const name of named.size > 0 ? named : parts.keys()) {
    const part = parts.get(name)!;
    let checked = 0;
    let passed = 0;
    const canRun = folder !== undefined || !part.needsFolder;
    for await (const check of canRun ? part.check(folder ?? workingFolder) : ['It needs a FOLDER of references.']) {
      if (typeof check === 'string') {
        output.log(`       ${check}`);
        continue;
      }
      output.log(`  ${check.passed ? 'ok  ' : 'MISS'} ${check.report}`);
      checked++;
      passed += +check.passed;
    }
    output.log(checked > 0 ? `${name}: ${passed} of ${checked} passed.` : `${name}: 0 checked.`);
    isMet &&= passed === checked && (checked > 0 || !named.has(name));
  }
  return isMet ? 0 : 1;
}
