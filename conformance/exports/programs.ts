import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Sightings } from './truth';

/** What each reader's script prints. */
export interface Found {
  readonly version: string;
  readonly title?: string;
  readonly fps: number;
  readonly range: readonly [number, number];
  /** Whether units, axes and bodies are as they should be. */
  readonly isSound: boolean;
  readonly sightings: Sightings;
  /** With terrain: the mean of its highest points, and where each tree stands. */
  readonly land?: { readonly top: readonly number[]; readonly trees: readonly (readonly number[])[] };
  /** For routes: how the first body moves when its curve is raised by a metre. */
  readonly lift?: readonly number[];
}

const PATIENCE_MILLISECONDS = 300_000;

const beside = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

export function onPath(name: string): string[] {
  return (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, name))
    .filter((path) => existsSync(path));
}

export function findBlender(): string | undefined {
  return process.env.BLENDER_PATH || onPath('blender')[0];
}

/** A Python that has OpenUSD's modules. */
export function findOpenUsd(): string | undefined {
  if (process.env.OPENUSD_PYTHON) return process.env.OPENUSD_PYTHON;
  return ['python3', 'python']
    .flatMap(onPath)
    .find((python) => spawnSync(python, ['-c', 'import pxr.UsdGeom']).status === 0);
}

/** Opens a file with the very code that the manual gives. read-blender.py says what may be asked. */
export function readInBlender(blender: string, asked: object): Found | string {
  const code = /```python\r?\n(.*?)```/s.exec(readFileSync(beside('../../docs/blender.md'), 'utf8'))![1];
  const args = ['--background', '--factory-startup', '--python', beside('read-blender.py')];
  return runReader(blender, args, { code, ...asked });
}

export function readInOpenUsd(python: string, asked: object): Found | string {
  return runReader(python, [beside('read-usd.py')], asked);
}

/** Runs a reader's script. Returns what it found, or else why it failed. */
function runReader(program: string, args: readonly string[], asked: object): Found | string {
  const { stdout, stderr, error } = spawnSync(program, args, {
    input: JSON.stringify(asked),
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
    timeout: PATIENCE_MILLISECONDS,
  });
  const found = /^FOUND (.*)$/m.exec(stdout ?? '');
  return found ? (JSON.parse(found[1]!) as Found) : (error?.message ?? stderr.trim().split('\n').slice(-4).join(' '));
}
