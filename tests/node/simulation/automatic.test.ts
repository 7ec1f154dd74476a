import { describe, expect, test } from 'vitest';
import { GpuError } from '../../../src/backends/gpu/device';
import { cpuBackend } from '../../../src/simulation/cpu';
import { finish } from '../../../src/simulation/work';
import { recentTrials } from '../../../src/worker/automatic/trials';
import { BackendSelector } from '../../../src/worker/backend-selector';

const FRAME = 1 / 60;
const COUNT = 100;

function flock({ count = COUNT, rules = 0, ...rest } = {}) {
  const ids = Array.from({ length: rules }, (_, index) => `roam-${index}`);
  const nodes = Object.fromEntries(ids.map((id) => [id, { type: 'wander' }]));
  const birds = { type: 'species', inputs: { count, minSpeed: 1, ...(rules > 0 && { steering: { from: ids } }) } };
  return { flockwright: 1, nodes: { ...nodes, birds }, ...rest };
}

/**
 * A machine with a clock of its own. Both back ends really step, on the CPU, and move the clock on by a known cost: `cpu`
 * and `gpu` are the seconds of a step of 100 agents. The driver takes `compile` seconds, in the background if
 * `isParallel`, and `stall` more at a program's first draw.
 */
class Machine {
  time = 0;
  /** The back end at each change. */
  moves = [];
  /** The seconds for which the driver has held the worker up. */
  blocked = 0;
  compiles = 0;
  remembered = [];
  executors = 0;
  isCompared = false;

  constructor(costs, { document = flock(), choice = 'auto', renderer = 'A card', isSoftware = false, trials } = {}) {
    this.costs = { upload: 0, compile: 0.05, stall: 0, isParallel: true, ...costs };
    const readyAt = new Map();
    const drawn = new Set();
    const texts = new Map();
    const textOf = (program) => texts.get(program) ?? texts.set(program, JSON.stringify(program.passes)).get(program);
    const block = (seconds) => {
      this.time += seconds;
      this.blocked += seconds;
    };
    const cpu = this.costly('wasm', (count, steps) => (this.costs.cpuAt?.(steps) ?? this.costs.cpu) * (count / COUNT));
    const gpu = this.costly('gpu', (count, steps, program) => {
      if (!drawn.has(textOf(program))) block(this.costs.stall);
      drawn.add(textOf(program));
      return this.costs.gpu * (count / COUNT);
    });
    const load = (program) => {
      if (this.costs.refusal) throw new GpuError(this.costs.refusal);
      if (!readyAt.has(textOf(program))) begin(program);
      block(Math.max(0, readyAt.get(textOf(program)) - this.time));
      return gpu.load(program);
    };
    const begin = (program) => {
      this.compiles++;
      readyAt.set(textOf(program), this.time + this.costs.compile);
      return { isDone: () => this.time >= readyAt.get(textOf(program)), dispose() {} };
    };
    this.selector = new BackendSelector({ renderer, isSoftware }, choice, 0, {
      cpu,
      gpu: {
        backend: { ...gpu, load },
        hasCompiled: (program) => drawn.has(textOf(program)),
        compile: (program) => (this.costs.isParallel ? begin(program) : undefined),
        capture() {},
        fence: () => ({ isDone: () => true, dispose() {} }),
      },
      now: () => this.time,
      trials,
      remember: (trial) => this.remembered.push(trial),
      isCompared: () => this.isCompared,
    });
    this.take(document, 'fresh');
  }

  get backend() {
    return this.selector.backend.name;
  }

  get steps() {
    return this.selector.simulation.steps;
  }

  costly(name, costOf) {
    const load = (program) => {
      const executor = cpuBackend().load(program);
      const [step, dispose] = [executor.step.bind(executor), executor.dispose.bind(executor)];
      let steps = 0;
      this.executors++;
      executor.step = (...given) => {
        step(...given);
        const cost = costOf(executor.read(0).length / program.populations[0].widths[0], steps++, program);
        this.time += cost;
      };
      executor.dispose = () => {
        this.executors--;
        dispose();
      };
      return executor;
    };
    return { ...cpuBackend(), name, queuesSteps: name === 'gpu', load };
  }

  take(document, mode = 'exact') {
    expect(finish(this.selector.take(document, mode)).accepted).toBe(true);
    this.noteMove();
  }

  noteMove() {
    if (this.moves.at(-1) !== this.backend) this.moves.push(this.backend);
  }

  run(seconds) {
    const { selector } = this;
    for (const end = this.time + seconds; this.time < end;) {
      const start = this.time;
      selector.beginFrame();
      this.noteMove();
      if (!selector.isWaiting) selector.step();
      selector.upload(() => (this.time += this.backend === 'gpu' ? 0 : this.costs.upload));
      this.time = Math.max(this.time, start + FRAME);
    }
    return this;
  }
}

const SLOW_CPU = { cpu: 0.04, gpu: 0.002 };

describe('Automatic', () => {
  test('leaves a cheap flock on the CPU, and compiles nothing', () => {
    const machine = new Machine({ cpu: 0.0004, gpu: 0.0001 }).run(5);
    expect(machine).toMatchObject({ moves: ['wasm'], compiles: 0 });
    expect(machine.selector).toMatchObject({ reason: 'fast enough for this flock', isUndecided: false });
  });

  test.each([
    ['its first steps, before its threads start', (steps) => (steps < 8 ? 0.05 : 0.007)],
    ['a sleep within a step', (steps) => (steps > 80 && steps % 16 === 0 ? 1 : 0.0004)],
    ['a slow step now and then', (steps) => (steps % 5 === 0 ? 0.08 : 0.002)],
  ])('does not judge the CPU by %s', (_, cpuAt) => {
    expect(new Machine({ cpuAt, gpu: 0.001 }).run(25)).toMatchObject({ moves: ['wasm'], compiles: 0 });
  });

  test.each([
    ['step', SLOW_CPU, {}],
    ['upload', { cpu: 0.002, upload: 0.03, gpu: 0.002 }, {}],
    ['many short steps', { cpu: 0.003, gpu: 0.0001 }, { timeStep: 0.002 }],
  ])('hands over a flock whose %s would cost frames, with no wait and no agent changed', (_, costs, settings) => {
    const machine = new Machine({ ...costs, compile: 2 }, { document: flock(settings) }).run(1.5);
    expect(machine.selector.reason).toBe('until the GPU is ready');
    machine.run(2.5);
    expect(machine).toMatchObject({ moves: ['wasm', 'gpu'], blocked: 0, compiles: 1, executors: 1 });
    expect(machine.selector).toMatchObject({ reason: 'faster than the CPU for this flock', isUndecided: false });

    const alone = new Machine(costs, { document: flock(settings), choice: 'cpu' }).selector.simulation;
    alone.step(machine.steps);
    expect(machine.selector.simulation.agents()).toEqual(alone.agents());
  });

  test('goes back from a GPU that is no better, and tries again only at twice the cost', () => {
    const machine = new Machine({ cpu: 0.03, gpu: 0.028 }).run(20);
    expect(machine).toMatchObject({ moves: ['wasm', 'gpu', 'wasm'], executors: 1 });
    expect(machine.selector.reason).toBe('the GPU was no faster');
    expect(machine.remembered).toMatchObject([{ cpu: expect.closeTo(0.03, 6), gpu: expect.closeTo(0.028, 6) }]);
    machine.costs.cpu = 0.055;
    expect(machine.run(10).moves).toHaveLength(3);
    machine.costs.cpu = 0.07;
    expect(machine.run(10).moves).toEqual(['wasm', 'gpu', 'wasm', 'gpu']);
  });

  test('does not flap about its threshold, and lets the GPU go once the flock is small', () => {
    const machine = new Machine({ cpu: 0.01, gpu: 0.001 });
    for (const count of [120, 80, 120, 60, 130, 70]) {
      machine.take(flock({ count }));
      machine.run(1);
    }
    expect(machine.moves).toEqual(['wasm', 'gpu']);
    machine.take(flock({ count: 20 }));
    expect(machine.run(3).moves).toEqual(['wasm', 'gpu', 'wasm']);
  });

  test('runs a rewired graph on the CPU until its shaders are ready, and an undone one on the GPU at once', () => {
    const machine = new Machine({ ...SLOW_CPU, compile: 3 }).run(8);
    const { steps } = machine;
    const rewired = flock({ rules: 1 });
    machine.take(rewired);
    expect(machine.selector.simulation.document).toBe(rewired);
    expect(machine.run(2).backend).toBe('wasm');
    expect(machine.steps).toBeGreaterThanOrEqual(steps + 50);
    expect(machine.run(1.5).backend).toBe('gpu');
    machine.take(flock());
    expect(machine.run(1)).toMatchObject({ moves: ['wasm', 'gpu', 'wasm', 'gpu'], blocked: 0, executors: 1 });
  });

  test('holds a flock that is far too large for the CPU until the GPU has its graph', () => {
    const machine = new Machine({ cpu: 1.5, gpu: 0.01, compile: 3 }).run(3.2);
    expect(machine).toMatchObject({ steps: 2, selector: { isWaiting: true } });
    expect(machine.run(4).backend).toBe('gpu');
    const { steps } = machine;
    machine.take(flock({ rules: 1 }));
    expect(machine.run(2.9)).toMatchObject({ steps, selector: { isWaiting: true } });
    expect(machine.run(0.5)).toMatchObject({ backend: 'gpu', blocked: 0, selector: { isWaiting: false } });
  });

  test.each([
    ['compiles again at the first draw', { compile: 2, stall: 2 }],
    ['cannot compile in the background', { compile: 2, isParallel: false }],
  ])('where the driver %s, a run of rewirings meets no stall', (_, driver) => {
    const machine = new Machine({ ...SLOW_CPU, ...driver }).run(10);
    expect(machine).toMatchObject({ backend: 'gpu', blocked: expect.closeTo(2) });
    for (let rules = 1; rules <= 4; rules++) {
      machine.take(flock({ rules }));
      machine.run(2.3);
    }
    expect(machine).toMatchObject({ backend: 'wasm', blocked: expect.closeTo(2) });
    expect(machine.run(5)).toMatchObject({ backend: 'gpu', blocked: expect.closeTo(4), executors: 1 });
  });

  test('does not take a long pause for a long compile', () => {
    const machine = new Machine({ ...SLOW_CPU, compile: 1, stall: 1 }).run(1.3);
    expect(machine).toMatchObject({ compiles: 1, backend: 'wasm' });
    machine.time += 600;
    expect(machine.run(4).backend).toBe('gpu');
  });

  test('never stalls a run that loses no frames', () => {
    const machine = new Machine({ cpu: 0.012, gpu: 0.001, compile: 2, stall: 2 }).run(30);
    expect(machine).toMatchObject({ moves: ['wasm'], blocked: 0 });
  });

  test('remembers, for that renderer only, which was faster', () => {
    const won = new Machine(SLOW_CPU).run(3).remembered;
    expect(new Machine(SLOW_CPU, { trials: won }).run(0.2).backend).toBe('gpu');
    expect(new Machine(SLOW_CPU, { trials: won, renderer: 'Another' }).run(0.2).backend).toBe('wasm');
    expect(new Machine(SLOW_CPU, { trials: won, document: flock({ count: 5 }) }).run(3).compiles).toBe(0);

    const slowGpu = { cpu: 0.03, gpu: 0.2 };
    const lost = [0, 1, 2].flatMap((rules) => new Machine(slowGpu, { document: flock({ rules }) }).run(4).remembered);
    const triesOf = (options) => new Machine(slowGpu, options).run(4).compiles;
    expect(triesOf({ trials: lost.slice(0, 1) })).toBe(0);
    expect(triesOf({ trials: lost.slice(0, 1), document: flock({ rules: 3 }) })).toBe(1);
    expect(triesOf({ trials: lost, document: flock({ rules: 3 }) })).toBe(0);
    expect(triesOf({ trials: lost, renderer: 'Another' })).toBe(1);
  });

  test('keeps a lesson, and a run that is compared with another, on the CPU', () => {
    const lesson = flock({ lesson: { steps: [{ title: 'Watch', text: 'Watch.' }] } });
    const inLesson = new Machine(SLOW_CPU, { document: lesson }).run(3);
    expect(inLesson).toMatchObject({ moves: ['wasm'], compiles: 0 });
    expect(inLesson.selector.reason).toMatch(/lesson/);

    const machine = new Machine(SLOW_CPU).run(3);
    machine.isCompared = true;
    expect(machine.run(3).moves).toEqual(['wasm', 'gpu', 'wasm']);
    machine.isCompared = false;
    expect(machine.run(1).backend).toBe('gpu');
  });

  test.each(['auto', 'gpu'])('keeps a judged run on the CPU though the choice is %s, and only that run', (choice) => {
    const machine = new Machine(SLOW_CPU, { choice }).run(3);
    expect(machine.backend).toBe('gpu');
    machine.selector.holdToCpu(true);
    machine.take(flock(), 'fresh');
    expect(machine.run(3).backend).toBe('wasm');
    machine.selector.holdToCpu(false);
    expect(machine.run(3).backend).toBe('gpu');
  });

  test('says why the GPU refused a graph, and offers it the next', () => {
    const machine = new Machine({ ...SLOW_CPU, refusal: 'too many samplers' }).run(5);
    expect(machine).toMatchObject({ moves: ['wasm'], compiles: 1, selector: { reason: 'too many samplers' } });
    machine.costs.refusal = undefined;
    machine.take(flock({ rules: 1 }));
    expect(machine.run(2).backend).toBe('gpu');
  });

  test('starts each document on the CPU, never tries software GL, and gives way to a choice by hand', () => {
    const machine = new Machine(SLOW_CPU).run(3);
    machine.take(flock({ rules: 1 }), 'fresh');
    expect(machine.moves).toEqual(['wasm', 'gpu', 'wasm']);
    machine.selector.choose('gpu');
    machine.take(flock({ rules: 2, count: 4 }));
    expect(machine.run(0.2)).toMatchObject({ backend: 'gpu', executors: 1, selector: { reason: 'chosen by hand' } });
    expect(new Machine(SLOW_CPU, { isSoftware: true }).run(3)).toMatchObject({ moves: ['wasm'], compiles: 0 });
  });
});

test('of stored trials, only those that are whole and under a week old are read', () => {
  const day = 24 * 3600 * 1000;
  const trial = { renderer: 'A card', graph: 1, size: 10, cpu: 0.1, gpu: 0.01, compile: 0, stall: 0, at: 9 * day };
  const damaged = [null, 7, { ...trial, size: 0 }, { ...trial, cpu: '1' }, { ...trial, gpu: -1 }, { ...trial, at: 0 }];
  expect(recentTrials([...damaged, trial], 10 * day)).toEqual([trial]);
  for (const stored of [undefined, 'text', { length: 3 }]) expect(recentTrials(stored, 0)).toEqual([]);
});
