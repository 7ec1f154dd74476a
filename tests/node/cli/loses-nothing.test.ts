import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, beforeEach, describe, expect, test } from 'vitest';
import { guardFilesOf, stopGuarding } from '../../../src/cli/file-guard';
import { writeOutput } from '../../../src/cli/output';
import { program } from '../../../src/cli/program';
import { IS_LONG, longTest } from '../../support/long';

const command = resolve('dist/cli/flockwright.js');
const folder = fs.mkdtempSync(join(tmpdir(), 'flockwright losing '));
const at = (name) => join(folder, name);
const save = (name, content) => fs.writeFileSync(at(name), content);
const textOf = (name) => fs.readFileSync(at(name), 'utf8');
const argsOf = (line) => [command, ...line.split(' ')];
const flockwright = (line, options) =>
  spawnSync(process.execPath, argsOf(line), { cwd: folder, encoding: 'utf8', ...options });
const start = (line, options) =>
  spawn(process.execPath, argsOf(line), { cwd: folder, timeout: 100_000, killSignal: 'SIGKILL', ...options });
const drafts = () => fs.readdirSync(folder).filter((name) => name.endsWith('.part'));
const onPosix = test.skipIf(process.platform === 'win32');

const nodes = {
  land: { type: 'terrain', inputs: { resolution: 9 } },
  birds: { type: 'species', inputs: { count: 3 } },
};
const GRAPH = JSON.stringify({ flockwright: 1, nodes });

beforeEach(() => {
  for (const name of fs.readdirSync(folder)) fs.rmSync(at(name), { recursive: true });
  save('g.json', GRAPH);
});
afterAll(() => fs.rmSync(folder, { recursive: true }));

describe('no output replaces an input', () => {
  /** What the guard says of a command with some flags and arguments. */
  function verdict(each, args, values) {
    const getOptionValue = (name) => values[name];
    try {
      guardFilesOf({ args, options: each.options, getOptionValue });
      return 'allowed';
    } catch (error) {
      return error.message;
    } finally {
      stopGuarding();
    }
  }

  onPosix('by any flag of any command, however the file is named', () => {
    fs.mkdirSync(at('deep/er'), { recursive: true });
    fs.symlinkSync('g.json', at('soft'));
    fs.linkSync(at('g.json'), at('hard'));
    fs.symlinkSync('deep/er', at('door'));
    const spellings = ['g.json', 'soft', 'hard', './deep/../g.json', 'door/../../g.json'].map(
      (name) => `${folder}/${name}`,
    );
    const pairs = [];
    for (const each of program.commands) {
      const named = each.options.filter(({ flags }) => /<.*(file|graph)/.test(flags));
      const outputs = named.filter(({ long, description }) => long === '--out' || description.startsWith('write'));
      const given = (option, file) => ({ [option.attributeName()]: option.flags.includes('=') ? [`a=${file}`] : file });
      for (const output of outputs) {
        expect(verdict(each, [at('g.json')], given(output, at('new')))).toBe('allowed');
        for (const file of spellings) {
          expect(verdict(each, [at('g.json')], given(output, file))).toContain('would replace');
          for (const other of named.filter((option) => option !== output)) {
            const said = verdict(each, [], { ...given(output, file), ...given(other, at('g.json')) });
            const right = outputs.includes(other) ? 'same file' : other.long === '--into' ? 'allowed' : 'would replace';
            expect(said, `${each.name()} ${output.long} ${other.long}`).toContain(right);
            pairs.push(`${each.name()} ${output.long} ${other.long}`);
          }
        }
      }
    }
    expect(pairs).toEqual(
      expect.arrayContaining(['run --field --start', 'sweep --out --start', 'report --out --lesson']),
    );
  });

  onPosix('nor another output that is not there yet, though a device may take both', () => {
    const run = program.commands.find((each) => each.name() === 'run');
    fs.symlinkSync('later.csv', at('link.csv'));
    expect(verdict(run, [], { out: at('link.csv'), histograms: at('later.csv') })).toContain('same file');
    expect(verdict(run, [], { field: [`a=${at('f.csv')}`, `b=${at('f.csv')}`] })).toContain('same file');
    expect(verdict(run, [], { out: '/dev/null', histograms: '/dev/null' })).toBe('allowed');
  });

  test('as a scale file', () => {
    save('land.png.json', GRAPH);
    const { status, stderr } = flockwright('terrain land.png.json --size 9 --out land.png');
    expect([status, stderr]).toEqual([2, expect.stringContaining('would replace land.png.json')]);
    expect([textOf('land.png.json'), fs.readdirSync(folder).sort()]).toEqual([GRAPH, ['g.json', 'land.png.json']]);
  });

  longTest('nor a file that the command finds for itself', () => {
    flockwright('terrain g.json --size 9 --out land.raw');
    for (const name of fs.readdirSync('tests/cases/rigs'))
      fs.cpSync(join('tests/cases/rigs', name), at(name), { recursive: true });
    fs.linkSync(at('moth.bin'), at('buffer.json'));
    fs.mkdirSync(at('class'));
    save('class/ada', GRAPH);
    save('a.mdd.obj', 'x,y,z,vx,vy,vz\n0,1,0,1,0,0\n');
    const lesson = { steps: [{ goals: [{ measure: 'agents', over: 0, seconds: 1 }] }] };
    save('lesson.json', JSON.stringify({ flockwright: 1, nodes, lesson }));
    for (const [line, file] of [
      ['import land.raw --out land.raw.json', 'land.raw.json'],
      ['import moth.gltf --out buffer.json', 'buffer.json'],
      ['grade lesson.json class --out class/ada', 'class/ada'],
      ['bake g.json --seconds 1 --start a.mdd.obj --out a.mdd', 'a.mdd.obj'],
    ]) {
      const before = textOf(file);
      expect(flockwright(line), line).toMatchObject({ status: 2, stderr: expect.stringContaining('would replace') });
      expect(textOf(file)).toBe(before);
    }
  });
});

test.each(IS_LONG ? ['my notes', 'name,mark\n', 'name,mark\nAda,9\n', 'seed,price\n1,9\n'] : ['my notes'])(
  '--resume leaves alone a file that holds %j',
  (text) => {
    save('mine.csv', text);
    const { status } = flockwright('sweep g.json --steps 1 --jobs 1 --resume --out mine.csv');
    expect([status, textOf('mine.csv')]).toEqual([1, text]);
  },
);

onPosix('a replaced file keeps its mode and the links to it', async () => {
  save('secret.csv', 'old');
  fs.chmodSync(at('secret.csv'), 0o660);
  fs.symlinkSync('secret.csv', at('link.csv'));
  await writeOutput(at('link.csv'), (write) => write('new'));
  expect([textOf('secret.csv'), fs.statSync(at('secret.csv')).mode & 0o777]).toEqual(['new', 0o660]);
});

test('files that belong together are all left as they were if one fails', async () => {
  save('inner', 'old');
  const writing = writeOutput(at('outer'), async () => {
    await writeOutput(at('inner'), (write) => write('new'));
    throw new Error('No more.');
  });
  await expect(writing).rejects.toThrow('No more.');
  expect([textOf('inner'), fs.readdirSync(folder).sort()]).toEqual(['old', ['g.json', 'inner']]);
});

test.skipIf(!fs.existsSync('/dev/full'))('a full disk gets a message', () => {
  const full = fs.openSync('/dev/full', 'w');
  const { status, stderr } = flockwright('compile g.json', { stdio: ['ignore', full, 'pipe'] });
  fs.closeSync(full);
  expect([status, stderr]).toEqual([1, expect.stringContaining('Standard output: The disk is full.')]);
});

test('closed pipes lose no file', async () => {
  const child = start('run g.json --steps 2.000 --out last.csv');
  child.stdout.destroy();
  child.stderr.destroy();
  expect([(await once(child, 'exit'))[0], textOf('last.csv').trim().split('\n').length]).toEqual([0, 4]);
});

longTest('a command ends once nobody reads its only output', async () => {
  const child = start('run g.json --steps 2000000000 --every 1');
  await once(child.stdout, 'data');
  child.stdout.destroy();
  expect((await once(child, 'exit'))[0]).toBe(0);
});

const STOPS = [
  ['SIGINT', '--threads 1', 130],
  ['SIGTERM', '--threads 2', 143],
  ['SIGHUP', '--backend interpreter', 129],
  ['SIGINT', '--backend gpu --set birds.count=9 --steps 2000000000', 130],
];

onPosix.each(IS_LONG ? STOPS : STOPS.slice(0, 1))(
  '%s stops hours of work with %s, and leaves nothing behind',
  async (signal, flags, code) => {
    const heap = {
      spot: { type: 'spawn-sphere', inputs: { radius: 1 } },
      rules: { type: 'flock' },
      birds: { type: 'species', inputs: { count: 600_000, steering: { from: 'rules' }, spawn: { from: 'spot' } } },
    };
    save('g.json', JSON.stringify({ flockwright: 1, nodes: heap }));
    const child = start(`run g.json --steps 1 ${flags} --out kept.csv`, { env: { ...process.env, TMPDIR: folder } });
    await expect.poll(drafts, { timeout: 90_000 }).toHaveLength(1);
    child.kill(signal);
    // A shell shows the same code for either.
    expect([code, signal]).toContain((await once(child, 'exit')).find(Boolean));
    expect(fs.readdirSync(folder)).toEqual(['g.json']);
  },
);

test('the name - means standard output, where a table stands alone', () => {
  save('dash.json', GRAPH);
  const { stdout, stderr } = flockwright('run dash.json --steps 1 --out -');
  expect(
    stdout
      .trim()
      .split('\n')
      .map((line) => line.split(',').length),
  ).toEqual([10, 10, 10, 10]);
  expect(stderr).toContain('3 agents');
  expect(fs.existsSync(at('-'))).toBe(false);
});
