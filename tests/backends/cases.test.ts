// The files of tests/cases, run to their ends on each back end. Parity compares one step, and so cannot see a fault that
// takes hundreds. The GPU takes the quick ones by default, and the long run gives every back end all of them.

import { afterEach, describe, expect, test } from 'vitest';
import { GAME_OBSTACLES } from '../../nodes/world/game-obstacles';
import doorCounterflow from '../cases/door-counterflow.json';
import emitterHalf from '../cases/emitter-half.json';
import flightStalls from '../cases/flight-stalls.json';
import movingObstacle from '../cases/moving-obstacle.json';
import windWall from '../cases/orca-wind-wall.json';
import ownGoalsWait from '../cases/own-goals-wait.json';
import doublesBack from '../cases/path-doubles-back.json';
import spawnInPolygon from '../cases/spawn-in-polygon.json';
import { backends, gpu } from '../support/backends';
import { faultIn, pairwiseSample } from '../support/crossings';
import { agentsOf, distance, length, node, simulate } from '../support/graphs';
import { least, most } from '../support/outcomes';
import { IS_LONG, longTest } from '../support/long';

const opened = [];
const reachOf = ({ p }) => Math.max(Math.abs(p[0]), Math.abs(p[2]));

afterEach(() => opened.splice(0).forEach((simulation) => simulation.dispose()));

describe.each(IS_LONG ? backends : [gpu])('on $name', { timeout: 600_000 }, (backend) => {
  function open(document) {
    opened.push(simulate(document, backend));
    return opened.at(-1);
  }

  /** The agents after each of so many runs of some steps. */
  const watch = (simulation, times, steps) =>
    Array.from({ length: times }, () => {
      simulation.step(steps);
      return agentsOf(simulation);
    });

  test.each(IS_LONG ? ['wind', 'constant-speed', 'flight', 'turn-limit'] : ['wind'])(
    'a closed wall holds a crowd under %s',
    (type) => {
      const agents = watch(open({ ...windWall, nodes: { ...windWall.nodes, m: node(type) } }), 20, 20).flat();
      expect(most(agents.map(reachOf))).toBeLessThan(8);
    },
  );

  longTest('nobody is in a polygon', () => {
    expect(least(watch(open(spawnInPolygon), 60, 20).flat().map(reachOf))).toBeGreaterThan(3);
  });

  longTest('three people give way to a moving column', () => {
    const simulation = open(movingObstacle);
    for (let x = -8; x < 8; x = -8 + 0.5 * simulation.time) {
      const column = { shape: 'column', centre: [x, 1, 0], half: [1.5, 1, 1.5], velocity: [0.5, 0, 0] };
      simulation.setValues(new Map([[GAME_OBSTACLES.key, [column]]]));
      const [people] = watch(simulation, 1, 1);
      expect(least(people.map(({ p }) => Math.hypot(p[0] - x, p[2])))).toBeGreaterThan(1.5 + 0.25);
      expect(most(people.map(({ p }) => p[0])), 'nobody is driven along').toBeLessThan(2.5);
    }
  });

  longTest.each([1, 2, 3, 4, 5, 6, 7, 8])('two crowds get through one door on seed %i', (seed) => {
    const simulation = open({ ...doorCounterflow, seed });
    const sides = agentsOf(simulation).map(({ p }) => Math.sign(p[0]));
    const [people] = watch(simulation, 1, 2400);
    expect(least(people.map(({ p }, at) => -p[0] * sides[at]))).toBeGreaterThan(7);
  });

  longTest('100 walkers reach goals of their own', () => {
    const simulation = open(ownGoalsWait);
    const goals = agentsOf(simulation).map(({ p }) => p.map((value) => -value));
    const [walkers] = watch(simulation, 1, 1200);
    expect(most(walkers.map(({ p }, at) => distance(p, goals[at])))).toBeLessThan(1);
  });

  longTest('a walker turns at the far end of a path, and comes back', () => {
    const xs = watch(open(doublesBack), 300, 10).map(([{ p }]) => p[0]);
    expect(most(xs)).toBeGreaterThan(18.5);
    expect(least(xs.slice(xs.indexOf(most(xs))))).toBeLessThan(-18.5);
  });

  longTest('birds keep flying round a goal', () => {
    const [birds] = watch(open(flightStalls), 1, 3000);
    expect(least(birds.map(({ v }) => length(v)))).toBeGreaterThan(3);
    expect(least(birds.map(({ p }) => p[1]))).toBeGreaterThan(5);
    expect(most(birds.map(({ p }) => distance(p, [-20, 12, -15])))).toBeLessThan(10);
  });

  test('an Emitter stays full', () => {
    const counts = watch(open(emitterHalf), 4, 250).map((agents) => agents.length);
    expect(least(counts.slice(1))).toBeGreaterThanOrEqual(198);
  });

  test.each(pairwiseSample(2).slice(0, IS_LONG ? undefined : 1))(
    'nobody gets into a solid or the ground: $steering, $motion, $obstacle, $edges, $body',
    (crossing) => expect(faultIn(crossing, 80, backend)).toBeUndefined(),
  );
});
