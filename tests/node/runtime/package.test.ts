import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { dependencies } from '../../../package.json';
import publicNames from '../../samples/public-names.json';
import { codeBlocksOf } from '../../support/docs';

const folder = mkdtempSync(join(tmpdir(), 'flockwright-game-'));
const installed = join(folder, 'node_modules/flockwright');
const command = join(folder, 'node_modules/.bin/flockwright');
const run = async (program, args, cwd = folder) =>
  (await promisify(execFile)(program, args, { cwd, shell: process.platform === 'win32' })).stdout;

beforeAll(async () => {
  const packed = await run('npm', ['pack', '--ignore-scripts', '--silent', '--pack-destination', folder], '.');
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  // Its dependencies are linked from the checkout, so that no network is needed.
  const linked = Object.keys(dependencies).map((name) => resolve('node_modules', name));
  await run('npm', [
    'install',
    '--offline',
    '--ignore-scripts',
    '--no-audit',
    `./${packed.trim().split('\n').at(-1)}`,
    ...linked,
  ]);
  copyFileSync(join(installed, 'graphs/grazing-herd.json'), join(folder, 'grazing-herd.json'));
}, 120_000);
afterAll(() => rmSync(folder, { recursive: true }));

test('installed elsewhere, the command runs a graph and serves the editor', async () => {
  expect(await run(command, ['run', 'grazing-herd.json', '--steps', '5'])).toContain('herd');
  const server = spawn(command, ['--port', '0'], { cwd: folder });
  try {
    const url = String(await once(server.stdout, 'data')).trim();
    const page = await (await fetch(url)).text();
    const script = await fetch(new URL(/<script[^>]* src="([^"]+)"/.exec(page)[1], url));
    expect([script.status, script.headers.get('content-type')]).toEqual([200, expect.stringContaining('javascript')]);
  } finally {
    server.kill();
  }
});

test("the manual's programs run there, and type-check with no DOM", async () => {
  const printed = [];
  for (const [index, code] of codeBlocksOf('runtime.md', 'js').entries()) {
    writeFileSync(join(folder, `manual${index}.js`), code);
    printed.push(await run(process.execPath, [`manual${index}.js`]));
  }
  expect(printed).toEqual([expect.stringMatching(/^80 animals after 100 steps; .* -?\d/), '50 gulls\n']);

  writeFileSync(
    join(folder, 'wrong.ts'),
    "import { loadFlock } from 'flockwright';\n// @ts-expect-error\n(await loadFlock('')).advance('soon');",
  );
  const compilerOptions = {
    strict: true,
    noEmit: true,
    checkJs: true,
    module: 'nodenext',
    lib: ['es2023'],
    types: ['node'],
    typeRoots: [resolve('node_modules/@types')],
  };
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify({ compilerOptions }));
  expect(await run('npx', ['tsc', '-p', folder], '.').catch(({ stdout }) => stdout)).toBe('');
});

/** What a game fetches for a graph, gzipped, as told by a hook on the loader. */
async function bytesLoadedFor(graph) {
  writeFileSync(
    join(folder, 'hook.js'),
    `import { writeSync } from 'node:fs';
    export const load = (url, context, next) => (writeSync(1, url + '\\n'), next(url, context));`,
  );
  writeFileSync(
    join(folder, 'game.js'),
    `import { readFileSync } from 'node:fs';
    import { register } from 'node:module';
    register('./hook.js', import.meta.url);
    const { loadFlock } = await import('flockwright');
    (await loadFlock(readFileSync(process.argv[2]))).step();`,
  );
  const urls = (await run(process.execPath, ['game.js', join(installed, 'graphs', graph)])).split('\n');
  const files = urls.filter((url) => url.includes('/dist/runtime/')).map((url) => readFileSync(new URL(url)));
  return files.map((code) => gzipSync(code).length).reduce((sum, bytes) => sum + bytes);
}

test.each(['three-rules.json', 'maze.json', 'river-town.json'])('%s loads under 150 kB gzipped', async (graph) => {
  const bytes = await bytesLoadedFor(graph);
  expect(bytes).toBeLessThan(150_000);
});

test('every released name is still there', async () => {
  const list = `import * as all from 'flockwright';
    const flock = await all.loadFlock({ flockwright: 1, nodes: {} });
    console.log(JSON.stringify({ exports: Object.keys(all), flock: Object.getOwnPropertyNames(Object.getPrototypeOf(flock)) }));`;
  writeFileSync(join(folder, 'names.js'), list);
  const names = JSON.parse(await run(process.execPath, ['names.js']));
  expect(names).toEqual({
    exports: expect.arrayContaining(publicNames.exports),
    flock: expect.arrayContaining(publicNames.flock),
  });
});

test('each node’s file is named after its type, which is how the runtime finds it', () => {
  const files = import.meta.glob(['../../../nodes/*/*.ts', '!**/shared/*'], { eager: true, import: 'default' });
  expect(Object.values(files).map(({ type }) => `${type}.ts`)).toEqual(
    Object.keys(files).map((file) => basename(file)),
  );
});
