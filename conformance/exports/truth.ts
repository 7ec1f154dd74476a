import { Vector3 } from 'three';
import type { Timeline } from '../../src/bake/timeline';
import type { GraphDocument } from '../../src/document/types';
import { Simulation } from '../../src/simulation/simulation';
import type { Check } from '../check';

/** An agent as a reader shows it, in our axes. */
export interface Sighting {
  readonly species: string;
  readonly id: number;
  readonly position: readonly number[];
  /** Left out by a format that holds only points. */
  readonly ahead?: readonly number[];
}

/** The visible agents at each of the frames that were asked for. */
export type Sightings = readonly (readonly Sighting[])[];

interface State {
  readonly position: Vector3;
  readonly velocity: Vector3;
}

/** A body swings to its velocity over a few steps, and pitches less than it climbs. */
const MOST_DEGREES = 20;

const keyOf = (species: string, id: number): string => `${id} ${species}`;

/** Where the agents are at each frame, from the simulation's own steps. It shares no code with the bake. */
export class Truth {
  /** Whole frames, and between each two the times at which a streak would show. */
  readonly frames: number[] = [];
  readonly happenings = { births: 0, deaths: 0, wraps: 0 };
  private readonly states = new Map<number, Map<string, State>>();
  /** No agent travels further than this in a frame. */
  private stride = 0;

  constructor(document: GraphDocument, { preRoll, fps, firstFrame, lastFrame }: Timeline) {
    const simulation = new Simulation(document);
    const { timeStep, world } = simulation.settings;
    const size = new Vector3(...world.size);
    let before = statesIn(simulation);
    let after = statesIn(simulation);
    for (let frame = firstFrame; frame <= lastFrame; frame++) {
      const step = (preRoll + frame / fps) / timeStep;
      while (simulation.steps < step - 1e-9) {
        simulation.step();
        before = after;
        after = statesIn(simulation);
      }
      const now = new Map(
        [...after].map(([key, state]) => [key, back(state, before.get(key), simulation.steps - step, size)]),
      );
      for (const { velocity } of now.values()) this.stride = Math.max(this.stride, (velocity.length() / fps) * 1.5);
      this.count(this.states.get(frame - 1) ?? now, now, Math.min(...world.size) / 2);
      this.states.set(frame, now);
      this.frames.push(...(frame < lastFrame ? [0, 0.25, 0.5, 0.52, 0.75] : [0]).map((part) => frame + part));
    }
  }

  /** Takes what a reader saw at each of `frames`. `tolerance` is in metres. */
  judge(reader: string, sightings: Sightings, tolerance: number): Check {
    let seen = 0;
    let strays = 0;
    let streaks = 0;
    let metres = 0;
    let degrees = -1;
    this.frames.forEach((frame, index) => {
      const earlier = this.states.get(Math.floor(frame))!;
      const later = this.states.get(Math.ceil(frame))!;
      const found = sightings[index] ?? [];
      if (earlier === later) strays += Math.abs(found.length - earlier.size);
      for (const { species, id, position, ahead } of found) {
        const away = (states: Map<string, State>): number =>
          states.get(keyOf(species, id))?.position.distanceTo(new Vector3(...position)) ?? Infinity;
        const state = earlier.get(keyOf(species, id));
        if (earlier !== later) streaks += +!(Math.min(away(earlier), away(later)) < this.stride + tolerance);
        else if (!state) strays++;
        else {
          seen++;
          metres = Math.max(metres, away(earlier));
          if (ahead) degrees = Math.max(degrees, (state.velocity.angleTo(new Vector3(...ahead)) * 180) / Math.PI);
        }
      }
    });
    const headings = degrees < 0 ? '' : `, heading within ${degrees.toFixed(1)}° of the velocity (${MOST_DEGREES})`;
    return {
      passed: seen > 0 && strays + streaks === 0 && metres < tolerance && degrees < MOST_DEGREES,
      report: `${reader}: ${seen} positions within ${metres.toPrecision(2)} m (${tolerance})${headings}; ${strays} wrongly shown or hidden, ${streaks} streaks between frames`,
    };
  }

  private count(before: Map<string, State>, now: Map<string, State>, leap: number): void {
    for (const key of before.keys()) this.happenings.deaths += +!now.has(key);
    for (const [key, { position }] of now) {
      this.happenings.births += +!before.has(key);
      this.happenings.wraps += +((before.get(key)?.position.distanceTo(position) ?? 0) > leap);
    }
  }
}

function statesIn(simulation: Simulation): Map<string, State> {
  return new Map(
    simulation.species.flatMap(({ name }, index) => {
      const { ids, positions, velocities } = simulation.agents(index);
      const vector = (values: Float32Array, row: number): Vector3 => new Vector3().fromArray(values, row * 3);
      return Array.from(
        ids,
        (id, row) =>
          [keyOf(name, id), { position: vector(positions, row), velocity: vector(velocities, row) }] as const,
      );
    }),
  );
}

/** A share of a step before `state`, by the short way round a wrapping world. */
function back(state: State, before: State | undefined, share: number, size: Vector3): State {
  if (!before || share < 1e-9) return state;
  const move = state.position.clone().sub(before.position);
  const laps = move.clone().divide(size).round();
  const position = state.position.clone().addScaledVector(move.sub(laps.multiply(size)), -share);
  const centred = position.clone().setY(position.y - size.y / 2);
  return { position: position.sub(centred.divide(size).round().multiply(size)), velocity: state.velocity };
}
