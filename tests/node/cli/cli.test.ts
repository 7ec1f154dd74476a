import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { program } from '../../../src/cli/program';
import { serveFiles } from '../../../src/cli/server';
import added from '../../samples/added-commands.json';
import released from '../../samples/released-commands.json';
import { allPairsStep } from '../../support/all-pairs';
import { graph, node, threeRules, wire } from '../../support/graphs';
import { IS_LONG } from '../../support/long';
import { flagsOf } from '../../support/promises';

// These run the built command, which `npm test` builds first.
const command = resolve('dist/cli/flockwright.js');
const folder = mkdtempSync(join(tmpdir(), 'flockwright-'));
afterAll(() => rmSync(folder, { recursive: true }));

function save(name, content) {
  writeFileSync(join(folder, name), typeof content === 'string' ? content : JSON.stringify(content));
}

function flockwright(line, env = {}) {
  const result = spawnSync(process.execPath, [command, ...line.split(' ')], {
    cwd: folder,
    encoding: 'utf8',
    env: { ...process.env, ...env },
  });
  expect(result.stderr).not.toMatch(/^\s+at /m);
  return result;
}

const table = (name) =>
  readFileSync(join(folder, name), 'utf8')
    .trim()
    .split('\n')
    .map((line) => line.split(','));

save('rules.json', threeRules());
const birds = [
  { p: [29.5, 9, 0], v: [1, 0, 2] },
  { p: [-29.5, 10, 0.5], v: [0, 3, 0] },
  { p: [28, 9, 2], v: [-4, 0, 0] },
];
save('start.csv', `x,y,z,vx,vy,vz\n${birds.map(({ p, v }) => [...p, ...v].join()).join('\n')}`);

test.each([released, added].flatMap(Object.entries))('%s keeps its released flags and choices', (usage, flags) => {
  const [name, ...wanted] = usage.split(' ');
  const found = [program, ...program.commands].find((each) => each.name() === name);
  expect(found.registeredArguments.length).toBeGreaterThanOrEqual(wanted.length);
  expect(flagsOf(found)).toEqual(expect.arrayContaining(flags));
});

describe('run', () => {
  test.each(['cpu', 'interpreter', 'gpu'])('on %s follows the contract from a start file', (backend) => {
    const { status, stdout, stderr } = flockwright(
      `run rules.json --steps 1 --backend ${backend} --start start.csv --set gather.weight=7 --out one.csv`,
    );
    expect(status, stderr).toBe(0);
    expect(stdout).toMatch(new RegExp(`on ${backend}.*\n  birds: 3 agents`));
    const [header, ...rows] = table('one.csv');
    expect(header.join()).toBe('step,time,species,id,x,y,z,vx,vy,vz');
    const expected = allPairsStep(birds, threeRules({ gather: { weight: 7 } }));
    expect(rows.map((row) => row.slice(0, 4).join())).toEqual(['1,0.02,birds,0', '1,0.02,birds,1', '1,0.02,birds,2']);
    expect(rows.map((row) => row.slice(4).map(Number))).toEqual(
      expected.map(({ p, v }) => [...p, ...v].map((value) => expect.closeTo(value, 4))),
    );
  });

  test('--every writes from step 0, and --seed repeats', () => {
    for (const [name, seed] of [
      ['a', 5],
      ['b', 5],
      ['c', 6],
    ])
      flockwright(`run rules.json --steps 7 --every 3 --set birds.count=2 --seed ${seed} --out ${name}.csv`);
    expect(
      table('a.csv')
        .slice(1)
        .map(([step]) => step),
    ).toEqual(['0', '0', '3', '3', '6', '6']);
    expect(table('b.csv')).toEqual(table('a.csv'));
    expect(table('c.csv')).not.toEqual(table('a.csv'));
  });

  test('an override counts before the command too', () => {
    expect(flockwright('--seed 9 --set birds.count=2 run rules.json --steps 0').stdout).toMatch(
      /seed 9,.*\n.* 2 agents/,
    );
  });

  test('further columns of a start file are attributes', () => {
    save(
      'pushed.json',
      graph({
        push: node('attribute', { name: 'Push' }),
        force: node('combine', { x: wire('push') }),
        birds: node('species', { steering: wire('force') }),
      }),
    );
    save('pushes.csv', 'id,x,y,z,vx,vy,vz,push\n9,0,1,0,0,0,0,50\n4,0,1,0,0,0,0,-100\n');
    flockwright('run pushed.json --steps 1 --start pushes.csv --out pushed.csv');
    expect(
      table('pushed.csv')
        .slice(1)
        .map((row) => [row[3], row[7]]),
    ).toEqual([
      ['4', '-2'],
      ['9', '1'],
    ]);
  });

  test('--backend gpu fails rather than falls back', () => {
    const { status, stdout, stderr } = flockwright('run rules.json --steps 1 --backend gpu', {
      CHROMIUM_PATH: join(folder, 'no-browser'),
    });
    expect([status, stdout]).toEqual([1, '']);
    expect(stderr).toContain('CHROMIUM_PATH');
  });

  test('a long run shows progress, and leaves the old file when it is interrupted', async () => {
    save('kept.csv', 'kept');
    const child = spawn(process.execPath, [command, 'run', 'rules.json', '--steps', '99999999', '--out', 'kept.csv'], {
      cwd: folder,
    });
    expect(String(await once(child.stderr, 'data'))).toMatch(/of 99,999,999 steps/);
    child.kill('SIGINT');
    await once(child, 'exit');
    expect(table('kept.csv')).toEqual([['kept']]);
    expect(readdirSync(folder).filter((name) => name.endsWith('.part'))).toEqual([]);
  });
});

test.each(IS_LONG ? ['interpreter', 'gpu'] : ['interpreter'])(
  'a sweep on %s measures a step from a start file',
  (backend) => {
    const { stdout, stderr } = flockwright(
      `sweep rules.json --steps 1 --backend ${backend} --start start.csv --vary gather.weight=0,70 --jobs 1`,
    );
    const [header, ...rows] = stdout
      .trim()
      .split('\n')
      .map((line) => line.split(','));
    const speeds = [0, 70].map((weight) =>
      allPairsStep(birds, threeRules({ gather: { weight } })).reduce((sum, { v }) => sum + Math.hypot(...v) / 3, 0),
    );
    expect(
      rows.map((row) => Number(row[header.indexOf('speed')])),
      stderr,
    ).toEqual(speeds.map((speed) => expect.closeTo(speed, 4)));
  },
);

test('terrain runs edge to edge, from the lowest x and z, and writes all of its files or none', () => {
  const mesa = node('plateau', {
    outline: [
      [5, -30],
      [30, -30],
      [30, -5],
      [5, -5],
    ],
    height: 7,
    falloff: 0,
  });
  save(
    'land.json',
    graph({ mesa, land: node('terrain', { features: wire('mesa') }) }, { world: { size: [40, 10, 40] } }),
  );
  expect(flockwright('terrain land.json --size 3 --out land.asc').status).toBe(0);
  expect(readFileSync(join(folder, 'land.asc'), 'utf8')).toBe(
    'ncols 3\nnrows 3\nxllcorner -30\nyllcorner -30\ncellsize 20\nNODATA_value -9999\n0 0 7\n0 0 0\n0 0 0\n',
  );

  save('old.png', 'kept');
  mkdirSync(join(folder, 'old.road.png'));
  const before = readdirSync(folder);
  expect(flockwright('terrain land.json --size 3 --masks --out old.png').stderr).toMatch(/^old\.road\.png: .*folder/);
  expect([readdirSync(folder), table('old.png')]).toEqual([before, [['kept']]]);
});

test('check reports every file, and compile prints GLSL', () => {
  save('bad.json', threeRules({ near: { radius: 'far' } }));
  const { status, stdout, stderr } = flockwright('check bad.json missing.json rules.json');
  expect(status).toBe(1);
  expect(stderr).toMatch(/^bad\.json: node "near", input "radius": .*\nmissing\.json: There is no such file/);
  expect(stdout).toMatch(/^rules\.json: ok/);
  expect(flockwright('compile rules.json').stdout).toMatch(
    /move birds \(neighbour loops: 1\)[^]*#version 300 es[^]*cohesion_weight/,
  );
});

test.each([
  ['run rules.json', 2, /--steps/],
  ['run rules.json --steps many', 2, /whole number/],
  ['run rules.json --steps 1 --backend cuda', 2, /cpu, interpreter, gpu/],
  ['run rules.json --steps 1 --set brids.count=3', 2, /no node "brids"/],
  ['run rules.json --steps 1 --set birds.cuont=3', 2, /Did you mean "count"/],
  ['run rules.json --steps 1 --out rules.json', 2, /\.csv/],
  ['run rules.json --steps 1 --out nowhere/out.csv', 1, /^nowhere\/out\.csv: There is no such/],
  ['run rules.json --steps 1 --start rules.json', 1, /^rules\.json: .*no header row/],
  ['terrain rules.json --size 8194', 2, /8,193/],
  ['terrain rules.json --size 9', 1, /no Terrain node/],
  ['chekc rules.json', 2, /Did you mean "check"/],
])('%s exits with %i', (line, code, message) => {
  const { status, stdout, stderr } = flockwright(line);
  expect([status, stdout]).toEqual([code, '']);
  expect(stderr).toMatch(message);
});

test('serves the editor with its graph, and nothing else', async () => {
  save('marked.json', { ...threeRules(), title: '</script><b>' });
  const child = spawn(process.execPath, [command, 'marked.json', '--port', '0'], { cwd: folder });
  try {
    const url = String(await once(child.stdout, 'data')).trim();
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
    const page = await (await fetch(url)).text();
    expect(page).toContain('served-graph');
    expect(page).not.toContain('</script><b>');
    const statusOf = async (options) => (await once(get(url, options), 'response'))[0].resume().statusCode;
    // Files that lie beside the app and beside the graph, which this test and the build made.
    const outside = [
      '/../cli/flockwright.js',
      '/%2e%2e/cli/flockwright.js',
      '/..%2fcli/flockwright.js',
      '/..\\cli\\flockwright.js',
      '/rules.json',
      join(folder, 'rules.json'),
      '/assets/',
      '/index.html%00',
    ];
    for (const path of outside) expect(await statusOf({ path }), path).toBe(404);
    for (const host of ['elsewhere.test', 'localhost.elsewhere.test'])
      expect(await statusOf({ headers: { host } })).toBe(403);
    expect(await statusOf({ headers: { host: 'localhost' } })).toBe(200);
  } finally {
    child.kill();
  }
});

test('the server listens on loopback only', async () => {
  const { server } = await serveFiles(new Map(), 0);
  expect(server.address()).toMatchObject({ address: '127.0.0.1' });
  server.close();
});
