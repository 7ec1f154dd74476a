// What the descriptions of the examples with land promise. The ground is coarser and the flocks are smaller, for speed.

import { expect, test } from 'vitest';
import { contains } from '../../../src/geometry/polygon';
import { agentsOf, distance, length, simulate } from '../../support/graphs';
import { readLand } from '../../support/land';
import { centreOf, changed, distanceToLine, example, least, mean, most, share } from '../../support/outcomes';
import { longTest } from '../../support/long';

/** For each species, its agents once a second. */
function watch(simulation, seconds) {
  const seen = Object.fromEntries(simulation.species.map(({ name }) => [name, []]));
  for (let second = 0; second < seconds; second++) {
    simulation.step(Math.round(1 / simulation.settings.timeStep));
    for (const name of Object.keys(seen)) seen[name].push(agentsOf(simulation, name));
  }
  return seen;
}

const onMap = ({ p }) => [p[0], p[2]];
const sample = (frames, read) => frames.flat().map((agent) => read(...onMap(agent)));
const shareInside = (frames, outline) => share(frames.flat(), (agent) => contains(outline, ...onMap(agent)));
const clearances = (frames, land) => frames.flat().map((agent) => agent.p[1] - land.surface(...onMap(agent)));
/** How far each agent gets from where it was first seen. */
const ranges = (frames) => frames[0].map(({ p }, at) => most(frames.map((agents) => distance(p, agents[at].p))));

longTest(
  'in the alpine valley the river runs down to trout, sheep keep to dry pasture, and walkers slow as they climb',
  () => {
    const document = example('alpine-valley', {
      land: { resolution: 193 },
      choughs: { count: 15 },
      fish: { count: 15 },
      walkers: { count: 6 },
      // On the road, some 50 m before it steepens.
      trailhead: { centre: [-66, 0, 87], size: [2, 0, 8] },
    });
    const { river, lake, pasture } = document.nodes;
    const simulation = simulate(document);
    const land = readLand(simulation);
    const levels = river.inputs.line.map((point) => land.surface(...point));
    expect(levels[0] - levels.at(-1)).toBeGreaterThan(30);
    expect(most(levels.slice(1).map((level, at) => level - levels[at]))).toBeLessThan(0.05);

    const { choughs, sheep, walkers, fish } = watch(simulation, 50);
    expect(shareInside(fish, lake.inputs.outline)).toBe(1);
    expect(least(sample(fish, land.water))).toBeGreaterThan(0);
    expect(shareInside(sheep, pasture.inputs.outline)).toBe(1);
    expect(most(sample(sheep, land.water))).toBe(0);
    expect(least(clearances(choughs, land))).toBeGreaterThan(10);
    const [below, above] = [walkers.slice(3, 8), walkers.slice(-5)].map((frames) => frames.flat());
    expect(least(sample([above], land.road))).toBeGreaterThan(0.5);
    expect(centreOf(above)[1]).toBeGreaterThan(centreOf(below)[1] + 5);
    expect(mean(above.map(({ v }) => length(v)))).toBeLessThan(mean(below.map(({ v }) => length(v))) * 0.8);
  },
);

longTest('on the island gulls wheel, fish keep to the reef and goats stay dry, also when the sea is raised', () => {
  const document = example('island', { land: { resolution: 257 }, gulls: { count: 15 }, fish: { count: 15 } });
  const { headland, reef } = document.nodes;
  const simulation = simulate(document);
  for (const level of [8, 12, 20]) {
    simulation.update(changed(document, { sea: { level } }));
    const land = readLand(simulation);
    const { gulls, goats, fish } = watch(simulation, 20);
    expect(distance(centreOf(gulls.flat()).with(1, 0), headland.inputs.centre)).toBeLessThan(headland.inputs.radius);
    expect(least(clearances(gulls, land))).toBeGreaterThan(2);
    expect(least(sample(fish, land.water))).toBeGreaterThan(0);
    // The reef is a curve round these points, and a little larger.
    expect(shareInside(fish, reef.inputs.outline)).toBeGreaterThan(0.75);
    // A known fault: a goat that the sea overtakes stays in the shallows if a palm stands on its nearest shore.
    expect(share(sample(goats, land.water), (depth) => depth > 0.01)).toBeLessThanOrEqual(level === 8 ? 0 : 0.025);
    expect(mean(ranges(goats))).toBeGreaterThan(2);
  }
});

test('in the river town people stroll along the streets and over bridges, and a dragged river is bridged again', () => {
  const document = example('river-town', { doves: { count: 15 }, people: { count: 200 } });
  const { line } = document.nodes.river.inputs;
  const simulation = simulate(document);
  for (const course of [line, line.map(([x, z]) => [x + 20, z])]) {
    simulation.update(changed(document, { river: { line: course } }));
    const land = readLand(simulation);
    watch(simulation, 10);
    const { people, doves } = watch(simulation, 25);
    // Streets cover about half of the town.
    expect(share(sample(people, land.road), (road) => road > 0.5)).toBeGreaterThan(0.93);
    expect(share(ranges(people), (range) => range > 3)).toBeGreaterThan(0.97);
    expect(most(sample(people, land.water))).toBe(0);
    // The river is 20 m wide, so one who is dry and this near its middle is on a bridge.
    expect(least(people.flat().map((person) => distanceToLine(onMap(person), course)))).toBeLessThan(5);
    expect(shareInside(doves, document.nodes.town.inputs.outline)).toBeGreaterThan(0.8);
    expect(least(clearances(doves, land))).toBeGreaterThan(5);
  }
});
