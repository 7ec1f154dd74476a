import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import Papa from 'papaparse';
import { afterAll, expect, test } from 'vitest';
import { agentsOf, polarisation, simulate } from '../../support/graphs';
import { EASY, handIn, HEAD_FOR, LESSON, zipOf } from '../../support/hand-ins';
import { changed } from '../../support/outcomes';
import { longTest } from '../../support/long';

// These run the built command, which `npm test` builds first.
const command = resolve('dist/cli/flockwright.js');
const folder = mkdtempSync(join(tmpdir(), 'flockwright-'));
afterAll(() => rmSync(folder, { recursive: true }));

const flockwright = (line) =>
  spawnSync(process.execPath, [command, ...line.split(' ')], { cwd: folder, encoding: 'utf8' });
const textOf = (name) => readFileSync(join(folder, name), 'utf8');
const rowsIn = (text) => Papa.parse(text, { header: true, skipEmptyLines: true }).data;
const save = (name, content) => writeFileSync(join(folder, name), content.nodes ? JSON.stringify(content) : content);

const [lesson, solution] = ['', 'solutions/'].map((within) =>
  JSON.parse(readFileSync(`graphs/lessons/${within}2-alignment.json`, 'utf8')),
);
save('lesson.json', lesson);
save('flock.json', solution);

test('a sweep gives each run’s own numbers, and its shards and a resumed file give the same rows', () => {
  const sweep = 'sweep flock.json --steps 40 --vary align.weight=0,6 --vary near.radius=3,9 --seeds 2';
  expect(flockwright(`${sweep} --out all.csv`).status).toBe(0);
  const all = textOf('all.csv');
  const rows = rowsIn(all);
  expect(rows.map((row) => row['align.weight'] + row['near.radius'] + row.seed).join()).toBe(
    '031,032,091,092,631,632,691,692',
  );
  const alone = simulate({ ...changed(solution, { align: { weight: 6 }, near: { radius: 9 } }), seed: 2 });
  alone.step(40);
  expect(Number(rows[7].polarisation)).toBeCloseTo(polarisation(agentsOf(alone)), 6);
  expect(rowsIn(flockwright(`${sweep} --shard 2/3 --jobs 1`).stdout)).toEqual([rows[1], rows[4], rows[7]]);

  const [header, ...lines] = all.split('\n');
  const part = [header, lines[5], lines[0], lines[2].slice(0, -1)].join('\n');
  save('part.csv', part);
  const other = flockwright(`${sweep} --steps 41 --out part.csv --resume`);
  expect([other.status, other.stderr, textOf('part.csv')]).toEqual([1, expect.stringContaining('other numbers'), part]);
  expect(flockwright(`${sweep} --out part.csv --resume`).stderr).toMatch(/Finished 6 runs.*kept 2/);
  expect(textOf('part.csv')).toBe(all);
  const wrong = flockwright('sweep flock.json --steps 1 --vary align.wieght=1');
  expect([wrong.status, wrong.stderr]).toEqual([2, expect.stringContaining('Did you mean "weight"?')]);
});

longTest('an interrupted sweep keeps its finished rows', async () => {
  const line = 'sweep flock.json --steps 50 --seeds 50000 --jobs 1 --out cut.csv';
  const child = spawn(process.execPath, [command, ...line.split(' ')], { cwd: folder });
  const rows = () => (existsSync(join(folder, 'cut.csv')) ? rowsIn(textOf('cut.csv')) : []);
  await expect
    .poll(() => rows().length, { timeout: 60_000 })
    .toBeGreaterThan(1)
    .finally(() => child.kill('SIGINT'));
  expect((await once(child, 'exit'))[0]).toBe(130);
  expect(rows().map(({ seed, agents }) => [+seed, +agents])).toEqual(rows().map((_, index) => [index + 1, 100]));
});

test('grade gives each hand-in a row, by the lecturer’s goals', () => {
  mkdirSync(join(folder, 'class'));
  const progress = { name: '=HYPERLINK("x")', answers: { explain: 'Zoë’s\nradius' } };
  save('class/a.json', Buffer.from(`\uFEFF${JSON.stringify({ ...solution, progress })}`, 'utf16le'));
  const easy = { steps: [{ goals: [{ measure: 'agents', over: 0, seconds: 1 }] }] };
  save('class/b.json', { ...changed(lesson, { birds: { count: 1 } }), lesson: easy });
  save('class/c.json', JSON.stringify(solution).slice(0, 200));
  save('class/d.json', changed(solution, { near: { radius: 'far' } }));
  save('class/.DS_Store', 'x');
  save('class/marks.csv', 'an earlier marking');
  const { status, stdout } = flockwright('grade lesson.json class gone.json --out class/marks.csv');
  expect([status, stdout]).toEqual([0, expect.stringContaining('1 of 5 passed')]);
  const rows = rowsIn(textOf('class/marks.csv'));
  expect(rows.map(({ result, reason }) => [result, reason])).toEqual([
    ['passed', ''],
    ['failed', 'Goal 3 is missed on seed 1. Not counted: changed Birds.count.'],
    ['broken', expect.stringContaining('ends too soon')],
    ['broken', expect.stringContaining('node "near", input "radius"')],
    ['broken', 'There is no such file or folder.'],
  ]);
  expect([rows[0].name, Object.values(rows[0]).at(-6)]).toEqual([`'${progress.name}`, progress.answers.explain]);
});

longTest('grade takes a zip, names its lesson and what it skips, and refuses a student’s file as the lesson', () => {
  save('week.json', LESSON);
  save('cheat.json', handIn('Cy', {}, { lesson: EASY }));
  save('mine.json', handIn('Dr Who', {}));
  save('week.zip', zipOf({ 'ada_11_1001_w.json': handIn(''), 'bo_12_1002_w.json': handIn('Bo', {}), 'marks.csv': '' }));
  const { stdout, stderr } = flockwright('grade mine.json week.zip week.json mine.json --jobs 1');
  expect(rowsIn(stdout).map(({ name, result }) => `${name} ${result}`)).toEqual(['ada passed', 'Bo failed']);
  expect(stderr).toContain('Marked against "Week 3", from mine.json.');
  expect(stderr.match(/^\S+(?=: skipped)/gm).sort()).toEqual(['mine.json', 'week.json', 'week.zip/marks.csv']);
  expect(flockwright('grade cheat.json week.zip --jobs 1')).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining('most hand-ins carry other goals'),
  });
  expect(flockwright('grade cheat.json week.zip --jobs 1 --own-lesson').stderr).toContain('2 of 2 passed');
});

longTest('report and check say whose goals they try, and report takes the lecturer’s', () => {
  save('week.json', LESSON);
  save('dora.json', handIn('Dora', { go: HEAD_FOR }, { lesson: EASY }));
  const doubt = 'a hand-in by "Dora", who could have changed its goals';
  expect(flockwright('check dora.json').stderr).toContain(doubt);
  expect(flockwright('report dora.json --steps 1 --jobs 1 --out own.html').stderr).toContain(doubt);
  expect(textOf('own.html')).toContain('The goals are the file’s own');
  expect(flockwright('report dora.json --lesson week.json --steps 1 --jobs 1 --out ours.html').stderr).not.toContain(
    doubt,
  );
  expect(textOf('ours.html')).toMatch(/To review.*only with Head For.*those of week\.json.*are not these.*over 0\.9/s);
});

test('a point before three digits of a whole number is warned of', () => {
  const { status, stderr } = flockwright(
    'sweep flock.json --steps 1.000 --seeds 1.0 --jobs 1 --set birds.count=5.000 --set align.weight=6.000 --vary birds.count=2.000,3',
  );
  expect([status, stderr.match(/(?<=For thousands, write )\d+/g)]).toEqual([0, ['1000', '5000', '2000']]);
});

longTest('grade on another seed gives other values, and blames no student for it', () => {
  const [own, other] = ['', ' --seed 7'].map(
    (flag) => rowsIn(flockwright(`grade lesson.json flock.json${flag}`).stdout)[0],
  );
  expect(other.reason).toBe('');
  expect(other['goal 3 value']).not.toBe(own['goal 3 value']);
});

longTest('a hand-in that never ends is stopped, and is a row, and Ctrl+C stops its check', async () => {
  const steps = [{ goals: [{ measure: 'speed', over: 1, when: 'at', seconds: 19_000 }] }];
  save('long.json', { ...changed(solution, { birds: { count: 3000 } }), lesson: { steps }, progress: undefined });
  const [row] = rowsIn(flockwright('grade long.json long.json --time-limit 1').stdout);
  expect(row).toMatchObject({ result: 'broken', reason: expect.stringContaining('limit of 1 s') });
  const child = spawn(process.execPath, [command, 'check', 'long.json'], {
    cwd: folder,
    timeout: 60_000,
    killSignal: 'SIGKILL',
  });
  await once(child.stdout, 'data');
  child.kill('SIGINT');
  expect((await once(child, 'exit'))[0]).toBe(130);
});

longTest('check --solution exits with 1 if a wrong answer passes, and grade names the seed that is missed', () => {
  const graph = (...from) => ({
    flockwright: 1,
    nodes: {
      ...Object.fromEntries(from.map((type) => [type, { type }])),
      birds: { type: 'species', inputs: { count: 4, ...(from.length > 0 && { steering: { from } }) } },
    },
  });
  const withGoal = (goal) => ({ ...graph(), lesson: { steps: [{ goals: [{ seconds: 0.2, ...goal }] }] } });
  save('wandering.json', { ...graph('wander'), progress: { name: 'Ann' } });
  save('lax.json', withGoal({ uses: 'wander' }));
  save('firm.json', withGoal({ uses: 'wander', most: 1 }));
  expect(flockwright('check lax.json --solution wandering.json')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('Step 1: A wrong answer passes: Wander wired twice.'),
  });
  expect(flockwright('check firm.json --solution wandering.json')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('of 6 wrong answers none does'),
  });
  save('seeds.json', { ...withGoal({ uses: 'drag', seeds: 2 }), seed: 8 });
  expect(rowsIn(flockwright('grade seeds.json wandering.json').stdout)[0].reason).toContain(
    'Goal 1 is missed on seed 8',
  );
});

longTest('check runs a graph’s own goals', () => {
  save('solved.json', { ...solution, lesson: lesson.lesson });
  const missed = flockwright('check lesson.json');
  expect([missed.status, missed.stdout]).toEqual([
    1,
    expect.stringContaining('missed  Polarisation over 0.9 within 30 s'),
  ]);
  expect(flockwright('check solved.json').status).toBe(0);
});

test.each([
  'run shut.json --steps 20',
  'bake shut.json --seconds 0.4 --fps 10 --out shut.glb',
  'sweep shut.json --steps 20 --seeds 2 --jobs 1',
])('%s prints a planner’s warning once', (line) => {
  const nodes = {
    there: { type: 'goal', inputs: { position: [500, 0, 0] } },
    plan: { type: 'grid-planner', inputs: { goals: { from: 'there' } } },
    people: { type: 'species', inputs: { count: 3, movement: 'walk', steering: { from: 'plan' } } },
  };
  save('shut.json', { flockwright: 1, nodes });
  const { status, stderr } = flockwright(line);
  expect(status).toBe(0);
  expect(stderr.match(/warning: .*"plan".*3 agents have no way.*outside the world/g)).toHaveLength(1);
});

longTest('every command prints a graph’s warnings, and check --strict fails on them', () => {
  const birds = { type: 'species', inputs: { count: 3 } };
  save('loose.json', { flockwright: 1, nodes: { birds, stray: { type: 'seek' }, land: { type: 'terrain' } } });
  for (const line of ['check', 'compile', 'run --steps 1', 'terrain --size 9 --out t.asc', 'sweep --steps 1 --seeds 1'])
    expect(flockwright(`${line} loose.json`), line).toMatchObject({
      status: 0,
      stderr: expect.stringContaining('warning: node "stray"'),
    });
  expect(flockwright('check --strict loose.json').status).toBe(1);
  expect(flockwright('check --strict --no-goals flock.json')).toMatchObject({ status: 0, stderr: '' });
});

test('check hears from a planner that its goal is walled in', () => {
  const nodes = {
    pen: { type: 'wall', inputs: { line: [[15, -5], [25, -5], [25, 5], [15, 5]], closed: true } }, // prettier-ignore
    goal: { type: 'goal', inputs: { position: [20, 0, 0] } },
    plan: { type: 'grid-planner', inputs: { goals: { from: 'goal' }, obstacles: { from: 'pen' } } },
    start: { type: 'spawn-box', inputs: { centre: [-15, 0, 0], size: [5, 0, 5] } },
    people: { type: 'species', inputs: { count: 3, steering: { from: 'plan' }, spawn: { from: 'start' } } },
  };
  save('penned.json', { flockwright: 1, world: { dimensions: 2, edges: 'bounce' }, nodes });
  const { status, stderr } = flockwright('check --strict penned.json');
  expect([status, stderr]).toEqual([1, expect.stringMatching(/node "plan": 3 agents have no way/)]);
});

longTest('grade, page and compile print warnings with their nodes’ ids, and a sweep those of single runs', () => {
  const withNodes = (nodes) => ({ ...solution, nodes: { ...solution.nodes, ...nodes } });
  save('loose.json', withNodes({ spare: { type: 'alignment' } }));
  expect(flockwright('grade lesson.json loose.json').stderr).toMatch(
    /loose.json: warning: node "spare": This feeds nothing/,
  );
  save('lost.json', {
    flockwright: 1,
    nodes: {
      far: { type: 'goal', inputs: { position: [500, 5, 0] } },
      plan: { type: 'roadmap', inputs: { goals: { from: 'far' }, samples: 20 } },
      birds: { type: 'species', inputs: { count: 2, steering: { from: 'plan' } } },
    },
  });
  for (const line of ['page lost.json --out lost.html', 'compile lost.json'])
    expect(flockwright(line).stderr.match(/warning: node "plan"/g)).toHaveLength(1);
  const { stderr } = flockwright('sweep loose.json --steps 1 --seeds 1 --jobs 1 --vary birds.minSpeed=1,50');
  expect(stderr.match(/node "spare"/g)).toHaveLength(1);
  expect(stderr).toMatch(/node "birds", input "minSpeed".*With birds.minSpeed=50/);
});

longTest('a run writes a field as a table and as a grid, and a sweep has its measures', () => {
  const nodes = {
    place: { type: 'map-position' },
    heat: { type: 'field', inputs: { start: { from: 'place.z' }, resolution: 3 } },
    warm: { type: 'add-to-field', inputs: { field: { from: 'heat' }, position: [9, 0, 4] } },
    people: { type: 'species', inputs: { count: 50 } },
  };
  save('heat.json', { flockwright: 1, timeStep: 0.5, world: { size: [30, 5, 20] }, nodes });
  const run = flockwright('run heat.json --steps 4 --field heat=heat.csv --field heat=heat.asc');
  expect(run.stdout).toContain('heat: 3 × 2 cells, total 100, from -5 to 6 a m²');
  expect(textOf('heat.csv')).toBe('x,z,value\n-10,-5,-5\n0,-5,-5\n10,-5,-5\n-10,5,5\n0,5,5\n10,5,6\n');
  expect(textOf('heat.asc')).toBe('ncols 3\nnrows 2\nxllcorner -15\nyllcorner -10\ncellsize 10\n-5 -5 -5\n5 5 6\n');
  expect(flockwright('run heat.json --steps 4 --field haet=a.csv')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/no field named/),
  });
  const rows = rowsIn(flockwright('sweep heat.json --steps 4 --vary warm.amount=1,3 --seeds 1 --jobs 1').stdout);
  expect(rows.map((row) => [row['heat.total'], row['heat.largest']])).toEqual([
    ['100', '6'],
    ['300', '8'],
  ]);
});

longTest('run prints histograms and writes them, and warns of a full species', () => {
  const nodes = {
    young: { type: 'offspring', inputs: { startWith: 3, meanWait: 0 } },
    cells: { type: 'species', inputs: { count: 9, life: { from: 'young' } } },
    ages: { type: 'histogram', inputs: { name: 'generation', value: { from: 'young.generation' } } },
  };
  save('cells.json', { flockwright: 1, timeStep: 0.5, nodes });
  const { stdout, stderr } = flockwright('run cells.json --steps 6 --every 2 --histograms bins.csv');
  expect(stdout).toMatch(/cells: "generation", mean 0.666667\n +0 to 1 +3 #+\n +1 to 2 +6 #+\n/);
  expect(stderr).toMatch(/"cells" has been full/);
  expect(textOf('bins.csv')).toMatch(
    /^step,time,species,histogram,low,high,count\n2,1,cells,generation,0,1,3\n2,1,cells,generation,1,2,3\n4,2,/,
  );
  save('plain.json', { flockwright: 1, nodes: { cells: { type: 'species' } } });
  expect(flockwright('run plain.json --steps 1 --histograms none.csv').status).toBe(2);
});

longTest('--vary says how it read its values, and warns where a comma or a range may have been meant otherwise', () => {
  const vary = (text) => {
    const flags = ['sweep', 'flock.json', '--steps', '0', '--jobs', '1', '--vary', `align.weight=${text}`];
    return spawnSync(process.execPath, [command, ...flags], { cwd: folder, encoding: 'utf8' });
  };
  const [commas, semicolons] = ['0,5, 1,7, 8:9:2', '0,5;1,5'].map(vary);
  expect(rowsIn(commas.stdout).map((row) => row['align.weight'])).toEqual(['0', '5', '1', '7', '8']);
  expect(commas.stderr).toMatch(/5 values: 0; 5; 1; 7; 8\n.*Every comma parts two values.*\n.*only its first value/);
  expect(rowsIn(semicolons.stdout).map((row) => row['align.weight'])).toEqual(['0.5', '1.5']);
});
