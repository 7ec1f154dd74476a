import { fstatSync, readlinkSync, realpathSync, statSync, type BigIntStats } from 'node:fs';
import { basename, dirname, isAbsolute, join, resolve, sep } from 'node:path';

const MOST_LINKS = 40;
const IGNORES_CASE = process.platform === 'win32' || process.platform === 'darwin';

function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

function statsOf(file: string): BigIntStats | undefined {
  return attempt(() => statSync(file, { bigint: true }));
}

/** Some disks number no files. */
function numberOf(stats: BigIntStats | undefined): string | undefined {
  return stats?.ino ? `${stats.dev}:${stats.ino}` : undefined;
}

/** A pipe or a device, which cannot be replaced as a file can. */
export function isStream(file: string): boolean {
  return file === '-' || statsOf(file)?.isFile() === false;
}

/** As `-` is, and /dev/stdout, which may lead to a file that the shell has opened. */
export function isStandardOutput(file: string): boolean {
  if (file === '-') return true;
  const number = file.startsWith('/dev/') ? numberOf(statsOf(file)) : undefined;
  return number !== undefined && number === numberOf(attempt(() => fstatSync(1, { bigint: true })));
}

/** Where writing to a name leads, through any links, whether or not a file is there yet. */
export function targetOf(file: string): string {
  let path = file;
  for (let links = 0; links < MOST_LINKS; links++) {
    // Only the system's own reading is right for ".." after a link.
    const folder = attempt(() => realpathSync.native(dirname(path))) ?? resolve(dirname(path));
    path = join(folder, basename(path));
    const link = attempt(() => readlinkSync(path));
    if (link === undefined) break;
    path = isAbsolute(link) ? link : folder + sep + link;
  }
  return path;
}

/** Two names of one file share one of these, whatever their spelling and links. A stream has none. */
export function identitiesOf(file: string): string[] {
  const stats = statsOf(file);
  if (stats && !stats.isFile()) return [];
  const number = numberOf(stats);
  const path = targetOf(file);
  return [IGNORES_CASE ? path.normalize().toLowerCase() : path, ...(number === undefined ? [] : [number])];
}
