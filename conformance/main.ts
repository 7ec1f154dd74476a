import { statSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import type { Part } from './check';

const files = import.meta.glob<Part>('./parts/*.ts', { eager: true, import: 'default' });
const PARTS: ReadonlyMap<string, Part> = new Map(
  Object.entries(files).map(([path, part]) => [basename(path, '.ts'), part]),
);

interface Tally {
  readonly name: string;
  readonly checked: number;
  readonly passed: number;
  readonly skipped: number;
}

/** Returns the exit code: 1 for a miss, or for a named part or a whole run that checked nothing, and 2 for a wrong call. */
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
  const tallies: Tally[] = [];
  for (const name of named.size > 0 ? named : parts.keys()) {
    const part = parts.get(name)!;
    const canRun = folder !== undefined || !part.needsFolder;
    const findings = canRun ? part.check(folder ?? workingFolder) : [{ skipped: 'It needs a FOLDER of references.' }];
    const tally = await report(name, findings, output);
    output.log(describeTally(tally));
    tallies.push(tally);
  }
  const gaps = tallies.filter(({ checked, skipped }) => checked === 0 || skipped > 0);
  if (gaps.length > 0) output.log(`NOT FULLY CHECKED: ${gaps.map(({ name }) => name).join(', ')}.`);
  const isMet = ({ name, checked, passed }: Tally): boolean => passed === checked && (checked > 0 || !named.has(name));
  return tallies.every(isMet) && tallies.some(({ checked }) => checked > 0) ? 0 : 1;
}

async function report(name: string, findings: ReturnType<Part['check']>, output: Pick<Console, 'log'>): Promise<Tally> {
  const tally = { name, checked: 0, passed: 0, skipped: 0 };
  for await (const finding of findings) {
    if (typeof finding === 'string') {
      output.log(`       ${finding}`);
    } else if ('skipped' in finding) {
      output.log(`  SKIP ${finding.skipped}`);
      tally.skipped++;
    } else {
      output.log(`  ${finding.passed ? 'ok  ' : 'MISS'} ${finding.report}`);
      tally.checked++;
      tally.passed += +finding.passed;
    }
  }
  return tally;
}

function describeTally({ name, checked, passed, skipped }: Tally): string {
  if (checked === 0) return `${name}: 0 checked, which is NOT a pass.`;
  return `${name}: ${passed} of ${checked} passed${skipped > 0 ? `, and ${skipped} SKIPPED` : ''}.`;
}
