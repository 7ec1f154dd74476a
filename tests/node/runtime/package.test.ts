import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  copyFileSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { callOf } from '../../../scripts/programs';
import { loadFlock } from '../../../src/runtime';
import addedNames from '../../samples/added-names.json';
import publicNames from '../../samples/public-names.json';
import { codeBlocksOf } from '../../support/docs';
import { IS_LONG, longTest } from '../../support/long';

const folder = mkdtempSync(join(tmpdir(), 'flockwright-game-'));
const installed = join(folder, 'node_modules/flockwright');
const command = join(folder, 'node_modules/.bin/flockwright');
const run = async (program, args, cwd = folder) =>
  (await promisify(execFile)(...callOf(program, args, { cwd }))).stdout;

beforeAll(async () => {
  const packed = await run('npm', ['pack', '--ignore-scripts', '--silent', '--pack-destination', folder], '.');
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  await run('npm', ['install', '--offline', '--ignore-scripts', '--no-audit', `./${packed.trim().split('\n').at(-1)}`]);
  copyFileSync(join(installed, 'graphs/grazing-herd.json'), join(folder, 'grazing-herd.json'));
}, 120_000);
afterAll(() => rmSync(folder, { recursive: true }));

test('installed elsewhere, the command runs a graph and serves the editor', async () => {
  expect(await run(command, ['run', 'grazing-herd.json', '--steps', '5'])).toContain('herd');
  const server = spawn(...callOf(command, ['--port', '0'], { cwd: folder }));
  try {
    const url = String(await once(server.stdout, 'data')).trim();
    const page = await (await fetch(url)).text();
    const script = await fetch(new URL(/<script[^>]* src="([^"]+)"/.exec(page)[1], url));
    expect([script.status, script.headers.get('content-type')]).toEqual([200, expect.stringContaining('javascript')]);
  } finally {
    server.kill();
  }
});

test('it installs no other package, and each build carries the notices of what it bundles', async () => {
  await run(command, ['page', 'grazing-herd.json', '--out', join(installed, 'dist/exported.html')]);
  expect(readdirSync(join(folder, 'node_modules')).filter((name) => !name.startsWith('.'))).toEqual(['flockwright']);
  const holders = (file) =>
    ['Fabian Hiller', 'TJ Holowaychuk', 'Javi Agenjo', 'Mikola Lysenko'].filter((name) =>
      readFileSync(join(installed, 'dist', file), 'utf8').includes(name),
    );
  // The authors of valibot, commander, litegraph and regl, which only the worker holds.
  expect(holders('runtime/licences.txt')).toEqual(['Fabian Hiller']);
  expect(holders('cli/licences.txt')).toEqual(['Fabian Hiller', 'TJ Holowaychuk']);
  for (const file of ['app/licences.txt', 'app/flockwright.html', 'exported.html'])
    expect(holders(file)).toEqual(['Fabian Hiller', 'Javi Agenjo', 'Mikola Lysenko']);
  // Code that a package holds from others, as three.js does TinyEXR, and the data of our own files.
  for (const file of ['cli/licences.txt', 'app/licences.txt', 'app/flockwright.html'])
    for (const name of ['Syoyo Fujita', 'Industrial Light & Magic', 'Igalia', 'notmasteryet', 'Bitstream', 'IOGP'])
      expect(readFileSync(join(installed, 'dist', file), 'utf8').includes(name), `${name} in ${file}`).toBe(true);
});

longTest.runIf(process.platform === 'linux').each(IS_LONG ? ['SIGINT', 'SIGKILL'] : ['SIGINT'])(
  'it runs on the GPU there, and after %s leaves no browser',
  async (signal) => {
    const TMPDIR = mkdtempSync(join(folder, 'tmp'));
    const args = ['run', 'grazing-herd.json', '--backend', 'gpu', '--steps', '9999999', '--every', '1'];
    const child = spawn(command, args, { cwd: folder, env: { ...process.env, TMPDIR } });
    const browsers = () => run('pgrep', ['-f', `user-data-dir=${TMPDIR}`]).catch(({ stdout }) => stdout);
    let printed = '';
    child.stdout.on('data', (text) => (printed += text));
    try {
      await expect.poll(() => printed, { timeout: 100_000 }).toMatch(/^1,0.02,herd,79,/m);
      expect(await browsers()).not.toBe('');
    } finally {
      child.kill(signal);
    }
    await once(child, 'exit');
    await expect.poll(browsers, { timeout: 30_000 }).toBe('');
    if (signal === 'SIGINT') expect(readdirSync(TMPDIR)).toEqual([]);
  },
);

test.runIf(process.platform !== 'win32')('a browser that does not start is named, with its last words', async () => {
  const CHROMIUM_PATH = join(folder, 'broken-browser');
  writeFileSync(CHROMIUM_PATH, '#!/bin/sh\necho "libnss3.so is missing" >&2\nexit 127\n', { mode: 0o755 });
  const args = ['run', 'grazing-herd.json', '--backend', 'gpu', '--steps', '1'];
  await expect(
    promisify(execFile)(command, args, { cwd: folder, env: { ...process.env, CHROMIUM_PATH } }),
  ).rejects.toMatchObject({
    code: 1,
    stderr: `--backend gpu cannot run: ${CHROMIUM_PATH} stopped (exit code 127). libnss3.so is missing\n`,
  });
});

longTest("the manual's programs run there, and type-check with no DOM", async () => {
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
  writeFileSync(
    join(folder, 'in-worker.ts'),
    `import { loadFlockInWorker } from 'flockwright/worker';
    export { serveFlock } from 'flockwright/worker/serve';
    const flock = await loadFlockInWorker('');
    export const results: [Promise<number>, Float32Array] = [flock.advance(1), flock.agents().positions];
    // @ts-expect-error
    flock.advance('soon');`,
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

longTest('the helper for three.js type-checks with either kind of flock', async () => {
  const game = join(folder, 'typed');
  mkdirSync(game);
  for (const name of ['three', '@types'])
    symlinkSync(resolve('node_modules', name), join(folder, 'node_modules', name));
  writeFileSync(
    join(game, 'game.ts'),
    `import { loadFlock } from 'flockwright';
    import { graphMeshes, speciesMesh } from 'flockwright/three';
    import { loadFlockInWorker } from 'flockwright/worker';
    import { Scene } from 'three';
    for (const flock of [await loadFlock(''), await loadFlockInWorker('', { worker: new Worker('') })]) {
      const herd = await speciesMesh(flock);
      new Scene().add(herd, await graphMeshes(flock));
      // @ts-expect-error
      herd.idAt('first');
    }`,
  );
  const compilerOptions = { strict: true, noEmit: true, module: 'nodenext', lib: ['es2023', 'dom'], types: [] };
  writeFileSync(join(game, 'tsconfig.json'), JSON.stringify({ compilerOptions }));
  expect(await run('npx', ['tsc', '-p', game], '.').catch(({ stdout }) => stdout)).toBe('');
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

test('the built runtime, which leaves out what only the editor reads, runs and complains as the source does', async () => {
  const graphs = ['five-animals', 'wolf-sheep-grass'].map((name) => readFileSync(`graphs/${name}.json`, 'utf8'));
  const formula = { f: { type: 'formula', inputs: { expression: 'magnitude(1)' } } };
  graphs.push('{ "flockwright": 1,\n}', JSON.stringify({ flockwright: 1, nodes: formula }));
  const outcome = (load, graph) =>
    load(graph).then(
      (flock) => [flock.step(2) ?? 0, [...flock.agents().positions].join(), flock.problems.length],
      ({ message }) => message,
    );
  writeFileSync(
    join(folder, 'outcomes.js'),
    `import { loadFlock } from 'flockwright';
    console.log(JSON.stringify(await Promise.all(${JSON.stringify(graphs)}.map((graph) => (${String(outcome)})(loadFlock, graph)))));`,
  );
  const built = JSON.parse(await run(process.execPath, ['outcomes.js']));
  expect(built).toEqual(await Promise.all(graphs.map((graph) => outcome(loadFlock, graph))));
  expect(built.slice(2)).toEqual([expect.stringContaining('line 2, column 1'), expect.stringContaining('"length"')]);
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
  // The game's folder has no three.js, so that part is read from the build.
  const others = {
    worker: Object.keys(await import(pathToFileURL(join(installed, 'dist/runtime/worker.js')).href)),
    'worker/serve': Object.keys(await import(pathToFileURL(join(installed, 'dist/runtime/worker-serve.js')).href)),
    three: Object.keys(await import(pathToFileURL(resolve('dist/three/index.js')).href)),
  };
  for (const [part, added] of Object.entries(addedNames))
    expect({ ...names, ...others }[part], part).toEqual(expect.arrayContaining(added));
});

test('each node’s file is named after its type, which is how the runtime finds it', () => {
  const files = import.meta.glob(['../../../nodes/*/*.ts', '!**/shared/*'], { eager: true, import: 'default' });
  expect(Object.values(files).map(({ type }) => `${type}.ts`)).toEqual(
    Object.keys(files).map((file) => basename(file)),
  );
});
