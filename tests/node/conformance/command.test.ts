import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, afterEach, describe, expect, test, vi } from 'vitest';
import { main } from '../../../conformance/main';
import { checkOrca } from '../../../conformance/parts/orca';

const home = mkdtempSync(join(tmpdir(), 'flockwright-references-'));
afterAll(() => rmSync(home, { recursive: true }));
afterEach(() => vi.unstubAllEnvs());

function folderOf(files = {}) {
  const folder = mkdtempSync(join(home, 'folder-'));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), typeof content === 'string' ? content : JSON.stringify(content));
  }
  return folder;
}

async function run(args, parts) {
  const lines = [];
  const print = (line) => lines.push(line);
  const code = await main(args, home, { log: print, error: print }, parts && new Map(Object.entries(parts)));
  return { code, lines };
}

const partOf = (...findings) => ({ needsFolder: false, check: () => findings });
const PASS = { passed: true, report: 'right' };
const MISS = { passed: false, report: 'wrong' };

test('a pass exits 0, a miss 1 and a wrong call 2', async () => {
  expect(await run([], { a: partOf(PASS) })).toEqual({ code: 0, lines: ['  ok   right', 'a: 1 of 1 passed.'] });
  expect(await run(['.'], { a: partOf(PASS, MISS) })).toEqual({
    code: 1,
    lines: ['  ok   right', '  MISS wrong', 'a: 1 of 2 passed.'],
  });
  expect(await run(['modles'])).toMatchObject({
    code: 2,
    lines: { 0: expect.stringContaining('"modles" is neither') },
  });
});

test('a part that checks nothing says so to the last line, and fails the run if it was named or is alone', async () => {
  const parts = { empty: partOf('a figure'), full: partOf(PASS) };
  const { code, lines } = await run([], parts);
  expect([code, lines[1], lines.at(-1)]).toEqual([
    0,
    'empty: 0 checked, which is NOT a pass.',
    'NOT FULLY CHECKED: empty.',
  ]);
  expect((await run(['empty', 'full'], parts)).code).toBe(1);
  expect((await run([], { empty: parts.empty })).code).toBe(1);
});

test.each([
  ['orca', 'no folder', undefined],
  ['orca', 'an empty folder', {}],
  ['orca', 'a list of no cases', { 'orca/a.json': [] }],
  ['paths', 'an empty folder', {}],
  ['paths', 'a file of no scenarios', { 'paths/a.scen': 'version 1\n' }],
  ['heightmaps', 'an empty folder', {}],
  ['heightmaps', 'a list of no heightmaps', { 'heightmaps/expected.json': [] }],
])('%s with %s says why it checked nothing, and exits 1', async (name, _, files) => {
  expect(await run(files ? [folderOf(files), name] : [name])).toEqual({
    code: 1,
    lines: [
      expect.stringMatching(/^  SKIP \S/),
      `${name}: 0 checked, which is NOT a pass.`,
      `NOT FULLY CHECKED: ${name}.`,
    ],
  });
});

test('with no Blender, OpenUSD or GDAL, the exports name each one and count it as skipped', async () => {
  for (const name of ['BLENDER_PATH', 'OPENUSD_PYTHON']) vi.stubEnv(name, '');
  vi.stubEnv('PATH', folderOf());
  const { code, lines } = await run(['exports']);
  expect(lines.flatMap((line) => /^  SKIP (\w+)/.exec(line)?.[1] ?? [])).toEqual(['Blender', 'OpenUSD', 'GDAL']);
  expect([code, ...lines.slice(-2)]).toEqual([
    0,
    'exports: 4 of 4 passed, and 3 SKIPPED.',
    'NOT FULLY CHECKED: exports.',
  ]);
});

test('with no display or no browser, firefox and webkit name the package to install', async () => {
  for (const name of ['FIREFOX_PATH', 'WEBKITWEBDRIVER_PATH']) vi.stubEnv(name, '');
  const packagesWith = async (programs) => {
    vi.stubEnv('PATH', folderOf(programs));
    const { lines } = await run(['firefox', 'webkit']);
    return lines.flatMap((line) => /^  SKIP .*Install \S+ ([\w-]+)/.exec(line)?.[1] ?? []);
  };
  expect(await packagesWith({})).toEqual(['xvfb', 'xvfb']);
  expect(await packagesWith({ Xvfb: '' })).toEqual(['firefox-esr', 'webkit2gtk-driver']);
});

describe('orca with no browser', () => {
  // At rest 2.5 m apart, two discs of 0.25 m may close at (2.5 − 0.5) / 2 s = 1 m/s, and each gets half of that.
  const facing = {
    timeStep: 0.1,
    timeHorizon: 2,
    timeHorizonObst: 1,
    neighborDist: 5,
    maxNeighbors: 10,
    agents: [-1, 1].map((side) => ({
      position: [side * 1.25, 0],
      velocity: [0, 0],
      prefVelocity: [-side, 0],
      radius: 0.25,
      maxSpeed: 2,
    })),
    obstacles: [],
    expected: [[0.5, 0], [-0.5, 0]], // prettier-ignore
  };
  // The block's face is 0.75 m from the body, which may use all of that in the second that it looks ahead.
  const walled = {
    ...facing,
    agents: [{ position: [0, 0], velocity: [0, 0], prefVelocity: [1.2, 0.4], radius: 0.25, maxSpeed: 2 }],
    obstacles: [[[1, -9], [2, -9], [2, 9], [1, 9]]], // prettier-ignore
    expected: [[0.75, 0.4]],
  };

  const runOn = (files) =>
    run([folderOf(files)], { orca: { needsFolder: true, check: (folder) => checkOrca(folder, false) } });
  const marksOf = ({ lines }) => lines.flatMap((line) => /^  (\w+)/.exec(line)?.[1] ?? []).join(' ');

  test('passes cases worked out from the paper on both CPU back ends, and counts the GPU as skipped', async () => {
    const { code, lines } = await runOn({ 'orca/any name.json': [facing, walled] });
    expect([code, ...lines.slice(-3)]).toEqual([
      0,
      expect.stringMatching(/^  SKIP The GPU/),
      'orca: 4 of 4 passed, and 1 SKIPPED.',
      'NOT FULLY CHECKED: orca.',
    ]);
  });

  test('misses a wrong answer, a case of no agents and a broken file', async () => {
    const wrong = { ...walled, expected: [[0.752, 0.4]] };
    const nobody = { ...walled, agents: [], expected: [] };
    const result = await runOn({ 'orca/a.json': [walled, wrong, nobody], 'orca/cut.json': '[{' });
    expect([result.code, marksOf(result)]).toEqual([1, 'MISS ok MISS MISS ok MISS MISS SKIP']);
  });
});
