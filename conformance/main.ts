import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Check } from './check';
import { checkModels } from './models';

const PART_NAMES = ['orca', 'paths', 'heightmaps', 'models', 'exports'];
const PARTS: ReadonlyMap<string, () => Iterable<Check>> = new Map([['models', checkModels]]);
const USAGE = `Usage: npm run conformance -- [FOLDER] [PART…], where the parts are ${PART_NAMES.join(', ')}.`;

/** Returns the exit code: 1 for a miss or a named part with nothing to check, and 2 for a wrong call. */
export function main(
  args: readonly string[],
  workingFolder: string,
  output: Pick<Console, 'log' | 'error'>,
  parts = PARTS,
): number {
  const named = new Set(args.filter((arg) => PART_NAMES.includes(arg)));
  const stray = args.find(
    (arg, index) =>
      !named.has(arg) &&
      (index > 0 || !statSync(resolve(workingFolder, arg), { throwIfNoEntry: false })?.isDirectory()),
  );
  if (stray !== undefined) {
    output.error(`"${stray}" is neither a part nor, as the first argument, a folder.\n${USAGE}`);
    return 2;
  }

  let isMet = true;
  for (const name of named.size > 0 ? named : parts.keys()) {
    const part = parts.get(name);
    if (!part) {
      output.log(`${name}: 0 checked. This version has no such feature yet.`);
      isMet = false;
      continue;
    }
    let [checked, passed] = [0, 0];
    for (const check of part()) {
      output.log(`  ${check.passed ? 'ok  ' : 'MISS'} ${check.report}`);
      checked++;
      passed += +check.passed;
    }
    output.log(`${name}: ${passed} of ${checked} passed.`);
    isMet &&= checked > 0 && passed === checked;
  }
  return isMet ? 0 : 1;
}
