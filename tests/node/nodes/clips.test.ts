import { describe, expect, test } from 'vitest';
import { PERSON_GAITS } from '../../../scripts/models/person.js';
import { starling } from '../../../scripts/models/starling.js';
import { cpuBackendFor } from '../../../src/cli/simulation-handle';
import { BODY_CLIPS } from '../../../src/document/rigs/repertoire';
import { loadFlock } from '../../../src/runtime';
import { puppetOf } from '../../../src/viewport/puppets/puppets';
import { animal, convert, verticesOf } from '../../support/animals';
import { graph, node, simulate, threeRules, wire } from '../../support/graphs';

const WORLD = { world: { size: [40, 30, 40], edges: 'wrap' } };

/** One agent that goes along x at the speed `pace`. */
function walker(species, nodes = {}, roster = {}) {
  return graph(
    {
      pace: node('parameter', { value: 0 }),
      steady: node('constant-speed', { speed: wire('pace') }),
      each: node('individuals', { roster: { 0: { start: [15, 9, 0], velocity: [0.001, 0, 0], ...roster } } }),
      ...nodes,
      one: node('species', {
        count: 1,
        size: 1.75,
        movement: 'walk',
        motion: wire('steady'),
        individuals: wire('each'),
        ...species,
      }),
    },
    WORLD,
  );
}

/** The clip that the first agent comes to play at each of some speeds, in turn. */
async function clipsAt(document, speeds) {
  const flock = await loadFlock(document);
  const names = ((await flock.model())?.clips ?? BODY_CLIPS[flock.species[0].look.body]).map(({ name }) => name);
  return speeds.map((speed) => {
    flock.setParameter('pace', speed);
    flock.step(30);
    return names[flock.agents().playing.clips[0]];
  });
}

/** How far the lowest vertex moves while it is on the ground, as a share of how far the body does meanwhile. */
function slipOf(flock, model, speed, height) {
  flock.setParameter('pace', speed);
  flock.step(40);
  let [slid, walked] = [0, 0];
  let before = verticesOf(model, flock.agents(), 0);
  for (let step = 0; step < 110; step++) {
    flock.step();
    const after = verticesOf(model, flock.agents(), 0);
    const heights = after.map(({ y }, vertex) => Math.max(y, before[vertex].y));
    const foot = heights.indexOf(Math.min(...heights));
    const moved = Math.hypot(after[foot].x - before[foot].x, after[foot].z - before[foot].z);
    if (heights[foot] < height * 0.004 && moved < 20) [slid, walked] = [slid + moved, walked + speed * 0.02];
    before = after;
  }
  expect(walked).toBeGreaterThan(speed * 0.3);
  return slid / walked;
}

const warningsOf = (document) =>
  simulate(document)
    .advice()
    .map(({ path, input, message }) => `${String(path)}.${input}: ${message}`);

describe('with nothing wired', () => {
  test.each([
    [['ArmatureAction'], undefined, true],
    [['flap'], undefined, true],
    [['flap', 'glide'], undefined, true],
    [['flap', 'glide', 'perch'], undefined, false],
    [['flap'], 'flap', false],
  ])('a resting bird with the clips %j, asked for %s, is held still: %s', async (names, clip, isHeld) => {
    const bird = starling();
    bird.clips = names.map((name, at) => ({ ...bird.clips[at], name }));
    const { model } = await convert(await bird.glb());
    const species = { model, movement: 'fly', ...(clip && { clips: wire('play') }) };
    const flock = await loadFlock(walker(species, clip && { play: node('play-clip', { clip }) }));
    const posesAt = (speed) => {
      flock.setParameter('pace', speed);
      const poses = Array.from({ length: 12 }, () => {
        flock.step(33);
        const { clips, phases } = flock.agents().playing;
        return `${clips[0]} ${phases[0]}`;
      });
      return new Set(poses).size;
    };
    expect([posesAt(5) > 1, posesAt(0) === 1, posesAt(5) > 1]).toEqual([true, isHeld, true]);
  });

  test('a walker idles, walks and runs, and does not flicker where two gaits meet', async () => {
    const { walk, run } = PERSON_GAITS;
    const between = Math.sqrt((walk.stride / walk.seconds) * (run.stride / run.seconds));
    const speeds = [0, 0.3, 1.4, between * 1.03, 4, between * 0.97, 1.4, 0];
    expect(await clipsAt(walker({ model: await animal('person') }), speeds)).toEqual([
      'idle',
      'walk',
      'walk',
      'walk',
      'run',
      'run',
      'walk',
      'idle',
    ]);
  });

  test('a bird perches, and in the air flaps and glides by turns, at the clip’s own rate', async () => {
    const document = walker({ model: await animal('starling'), movement: 'fly', size: 0.22 });
    const [resting, ...flying] = await clipsAt(document, [0, ...Array(12).fill(9)]);
    expect([resting, new Set(flying)]).toEqual(['perch', new Set(['flap', 'glide'])]);
    const flock = await loadFlock(threeRules({ birds: { count: 60, minSpeed: 4, model: await animal('starling') } }));
    const before = flock.agents().playing;
    flock.step();
    const { clips, phases } = flock.agents().playing;
    const flapping = [...clips.keys()].filter((agent) => clips[agent] === 0 && before.clips[agent] === 0);
    expect(new Set(flapping.map((agent) => ((phases[agent] - before.phases[agent] + 1) % 1).toFixed(3)))).toEqual(
      new Set(['0.100']),
    );
    expect(new Set(flapping.map((agent) => phases[agent])).size).toBeGreaterThan(15);
  });

  test('the agents go where they would with no model, and a graph with no clips has no columns for them', async () => {
    const [plain, animated] = [{}, { model: await animal('starling') }].map((birds) =>
      simulate(threeRules({ birds: { count: 50, ...birds } })),
    );
    for (const simulation of [plain, animated]) simulation.step(20);
    expect(animated.agents().positions).toEqual(plain.agents().positions);
    expect([plain.table(0).schema.width, plain.poses(0).playing]).toEqual([12, undefined]);
  });
});

describe('feet do not slide', () => {
  // With a stride that is a third off, they slide by a third.
  test.each([
    ['person', 1.75, 1, [0.5, 1.6, 4]],
    ['person', 1.75, 0.5, [0.6]],
    ['wolf', 3, 1, [1.5]],
  ])('for a %s of size %d, scaled by %d, across the world’s edge', async (name, size, scale, speeds) => {
    const flock = await loadFlock(
      walker({ model: await animal(name), size }, {}, { size: size * scale, start: [18.5, 0, 0] }),
    );
    const model = await flock.model();
    for (const speed of speeds) expect(slipOf(flock, model, speed, size * scale)).toBeLessThan(0.05);
  });

  test('unless the stride is overridden', async () => {
    const gaits = node('clips-by-speed', { clips: 'idle, walk', strides: `0, ${PERSON_GAITS.walk.stride * 1.5}` });
    const flock = await loadFlock(walker({ model: await animal('person'), clips: wire('gaits') }, { gaits }));
    expect(slipOf(flock, await flock.model(), 1.2, 1.75)).toBeCloseTo(1 / 3, 1);
  });

  test.each([
    ['walker', 1.2],
    ['walker', 4],
    ['sheep', 0.8],
  ])('for the built-in %s at %d m/s', async (body, speed) => {
    const flock = await loadFlock(walker({ body, clips: wire('gaits') }, { gaits: node('clips-by-speed') }));
    const puppet = puppetOf(flock.species[0].look);
    const framesOf = (clip) =>
      Array.from({ length: 51 }, (_, at) => puppet.pointsAt(clip, at / 50).map((part) => part * 1.75));
    expect(
      slipOf(flock, { clips: puppet.clips.map((_, clip) => ({ frames: framesOf(clip) })) }, speed, 1.75),
    ).toBeLessThan(0.05);
  });
});

describe('nodes', () => {
  const modes = {
    isFast: node('greater-than', { a: wire('pace'), b: 0.5 }),
    isSlow: node('not', { value: wire('isFast') }),
    bolt: node('transition', { from: 'eat', to: 'flee', after: 0, when: wire('isFast') }),
    calm: node('transition', { from: 'flee', to: 'eat', after: 0, when: wire('isSlow') }),
    mood: node('modes', { names: 'eat, flee', transitions: wire('bolt', 'calm') }),
  };

  test.each([
    ['', ['graze', 'walk', 'run', 'graze']],
    ['idle, run', ['idle', 'run', 'run', 'idle']],
    ['GRAZE, auto', ['graze', 'walk', 'run', 'graze']],
  ])('choose by mode with the clips "%s", for a model and for a built-in body', async (clips, expected) => {
    for (const look of [{ model: await animal('deer') }, { body: 'sheep' }]) {
      const document = walker(
        { ...look, clips: wire('byMode') },
        { ...modes, byMode: node('clips-by-mode', { mode: wire('mood'), clips }) },
      );
      expect([await clipsAt(document, [0, 1, 8, 0]), warningsOf(document)]).toEqual([expected, []]);
    }
  });

  test('can play a walk by time, on the spot', async () => {
    const flock = await loadFlock(
      walker({ body: 'sheep', clips: wire('march') }, { march: node('play-clip', { clip: 'walk', timing: 'time' }) }),
    );
    const [before] = flock.agents().playing.phases;
    flock.step(10);
    expect((flock.agents().playing.phases[0] - before + 1) % 1).toBeCloseTo(0.2, 4);
  });

  test('are heeded by their kind, whatever the order of the wires', async () => {
    const nodes = {
      isFast: modes.isFast,
      gaits: node('clips-by-speed', { clips: 'graze, walk', speeds: '0.3' }),
      dash: node('play-clip', { clip: 'run', when: wire('isFast') }),
    };
    for (const order of [
      ['gaits', 'dash'],
      ['dash', 'gaits'],
    ])
      expect(await clipsAt(walker({ body: 'sheep', clips: wire(...order) }, nodes), [0.25, 0.4, 1])).toEqual([
        'graze',
        'walk',
        'run',
      ]);
  });

  test('blend for the time that is asked, with no jump, and can hold a clip at its end', async () => {
    const nodes = {
      go: node('toggle', { value: false }),
      eat: node('play-clip', { clip: 'graze', when: wire('go'), blend: 0.4, rate: 3, repeats: false }),
    };
    const flock = await loadFlock(walker({ model: await animal('deer'), clips: wire('eat') }, nodes));
    const model = await flock.model();
    flock.step(3);
    let before = verticesOf(model, flock.agents(), 0);
    flock.setParameter('go', true);
    const blends = Array.from({ length: 22 }, () => {
      flock.step();
      const after = verticesOf(model, flock.agents(), 0);
      // The head comes down over a metre in all.
      expect(Math.max(...after.map((point, at) => point.distanceTo(before[at])))).toBeLessThan(0.13);
      before = after;
      return +flock.agents().playing.blends[0].toFixed(3);
    });
    expect([blends[0], blends[9], blends[19], blends[21]]).toEqual([0.05, 0.5, 1, 1]);
    expect(flock.agents().playing.phases[0]).toBeCloseTo(0.44, 3);
    flock.step(60);
    expect(flock.agents().playing.phases[0]).toBe(1);
  });

  test.each([
    [
      {},
      node('play-clip', { clip: 'wlak' }),
      /^pick.clip: .*no clip named "wlak". Did you mean "walk"\? Its clips are idle, walk, run\.$/,
    ],
    [{}, node('clips-by-speed', { clips: 'idle, swim, dance' }), /^pick.clips: .*"swim" or "dance"/],
    [{ model: undefined, body: 'ball' }, node('play-clip'), /^pick.clip: The ball body has no clips/],
    [{ movement: 'fly' }, node('clips-by-speed'), /^one.model: .*Set movement to walk/],
    [{}, node('clips-by-mode', { mode: wire('pace') }), /^pick.clips: .*list the clips here/],
  ])('warn of what cannot be played: %j %j', async (species, pick, message) => {
    const document = walker({ model: await animal('person'), clips: wire('pick'), ...species }, { pick });
    expect(warningsOf(JSON.parse(JSON.stringify(document)))).toEqual([expect.stringMatching(message)]);
  });
});

test('clips have the same bits on the interpreter, as agents are born and die, and survive a save', async () => {
  const birds = { count: 40, model: await animal('starling'), life: wire('source') };
  const document = graph({ ...threeRules({ birds }).nodes, source: node('emitter', { rate: 60, lifetime: 0.5 }) });
  const [fast, plain] = ['cpu', 'interpreter'].map((name) => simulate(document, cpuBackendFor(name, 1)));
  for (const simulation of [fast, plain]) simulation.step(60);
  expect(plain.poses(0).playing).toEqual(fast.poses(0).playing);
  expect(new Set(fast.poses(0).playing.clips).size).toBeGreaterThan(1);
  const [first, second] = [await loadFlock(document), await loadFlock(document)];
  first.step(45);
  second.load(JSON.parse(JSON.stringify(first.save())));
  expect(second.agents().playing).toEqual(first.agents().playing);
});

test('a flock that is given an animated model as it runs starts to play it, and a game sees phases between steps', async () => {
  const simulation = simulate(walker({}));
  simulation.step(2);
  simulation.update(walker({ model: await animal('person') }));
  expect([...simulation.poses(0).playing.clips]).toEqual([0]);
  const flock = await loadFlock(walker({ model: await animal('person') }));
  flock.agents();
  flock.advance(0.03);
  const phases = Array.from({ length: 4 }, () => (flock.advance(0.008), flock.agents().playing.phases[0]));
  expect(phases.slice(1).map((phase, at) => +(phase - phases[at]).toFixed(4))).toEqual([0.002, 0.002, 0.002]);
});
