// A glTF file's animations, as clips that can be asked for a node's place at any time.

import type { AnimationChannel, Node, Root } from '@gltf-transform/core';
import { mat4, quat } from 'gl-matrix';
import { formatCount } from '../../document/limits';
import { fail, quote } from '../../document/problems';
import { kindOf } from '../../document/rigs/clip-names';
import { RIG_LIMITS } from '../../document/rigs/rig';

const PATHS = ['translation', 'rotation', 'scale', 'weights'] as const;
type Path = (typeof PATHS)[number];
const MOST_NAMED = 3;

type Track = (time: number) => number[];

export interface Take {
  readonly name: string;
  readonly start: number;
  readonly end: number;
  readonly tracks: Map<Node, Partial<Record<Path, Track>>>;
}

export const REST: Take = { name: '', start: 0, end: 0, tracks: new Map() };

function trackOf(channel: AnimationChannel, times: ArrayLike<number>): Track {
  const sampler = channel.getSampler()!;
  const output = sampler.getOutput()!;
  const how = sampler.getInterpolation();
  const isTurn = channel.getTargetPath() === 'rotation';
  // A cubic key is the tangent that leads in, the value, and the tangent that leads out.
  const each = how === 'CUBICSPLINE' ? 3 : 1;
  const elements = Math.floor(output.getCount() / times.length / each);
  const stored = (place: number): number[] =>
    Array.from({ length: elements }, (_, at) => output.getElement(place * elements + at, [] as number[])).flat();
  const valueAt = (key: number): number[] => stored(key * each + (each - 1) / 2);
  return (time) => {
    let key = 0;
    for (let last = times.length - 1; key < last;) {
      const middle = Math.ceil((key + last) / 2);
      if (times[middle]! <= time + 1e-6) key = middle;
      else last = middle - 1;
    }
    const from = valueAt(key);
    if (how === 'STEP' || key === times.length - 1 || time <= times[key]!) return from;
    const to = valueAt(key + 1);
    const span = times[key + 1]! - times[key]!;
    const t = (time - times[key]!) / span;
    if (how !== 'CUBICSPLINE')
      return isTurn ? (quat.slerp([], from, to, t) as number[]) : from.map((part, at) => part + (to[at]! - part) * t);
    const leaving = stored(key * 3 + 2);
    const coming = stored(key * 3 + 3);
    const eased = t * t * (3 - 2 * t);
    return from.map(
      (part, at) => part + (to[at]! - part) * eased + span * t * (1 - t) * (leaving[at]! * (1 - t) - coming[at]! * t),
    );
  };
}

export function someOf(names: readonly string[]): string {
  const more = names.length > MOST_NAMED ? ` and ${formatCount(names.length - MOST_NAMED)} more` : '';
  return names.slice(0, MOST_NAMED).map(quote).join(', ') + more;
}

/** The animations that move any of these nodes. */
export function takesIn(root: Root, shown: ReadonlySet<Node>, remarks: string[]): Take[] {
  const idle: string[] = [];
  let hasOtherTargets = false;
  const all = root.listAnimations().flatMap((animation, index): Take[] => {
    // Lists of clips are parted by commas.
    const written = animation
      .getName()
      .replace(/[\p{C},\s]+/gu, ' ')
      .trim();
    const name = written.slice(0, RIG_LIMITS.name) || `clip ${index + 1}`;
    const take = { name, start: Infinity, end: -Infinity, tracks: new Map() };
    for (const channel of animation.listChannels()) {
      const node = channel.getTargetNode();
      const path = channel.getTargetPath() as Path;
      const times = channel.getSampler()?.getInput()?.getArray();
      hasOtherTargets ||= !node || !PATHS.includes(path);
      if (!node || !shown.has(node) || !PATHS.includes(path) || !times?.length) continue;
      take.start = Math.min(take.start, times[0]!);
      take.end = Math.max(take.end, times.at(-1)!);
      take.tracks.set(node, { ...take.tracks.get(node), [path]: trackOf(channel, times) });
    }
    if (take.tracks.size === 0) idle.push(name);
    else if (!(take.end - take.start < 1e6)) fail('format', `The times of the clip ${quote(name)} are damaged.`);
    return take.tracks.size > 0 ? [take] : [];
  });
  if (idle.length > 0) remarks.push(`Clips that move no part of it are left out: ${someOf(idle)}.`);
  if (hasOtherTargets) remarks.push('Animated materials, lights and cameras are left out.');
  if (all.length > RIG_LIMITS.clips)
    fail('limit', `It has more than the limit of ${RIG_LIMITS.clips} clips. Export only those that you need.`);
  return namedApart(joined(all, remarks));
}

/** Blender exports a clip for each object that moves, such as one for each wing. Those belong together. */
function joined(takes: readonly Take[], remarks: string[]): Take[] {
  const groups: Take[][] = [];
  const belong = (a: Take, b: Take): boolean =>
    kindOf(a.name) === kindOf(b.name) &&
    Math.abs(a.end - a.start - (b.end - b.start)) < 0.05 &&
    (kindOf(a.name) !== undefined || a.name === b.name || [a, b].every(({ name }) => /action|^clip \d/i.test(name))) &&
    [...a.tracks].every(([node, tracks]) => PATHS.every((path) => !tracks[path] || !b.tracks.get(node)?.[path]));
  for (const take of takes) {
    const group = groups.find((members) => members.every((member) => belong(member, take)));
    if (group) group.push(take);
    else groups.push([take]);
  }
  return groups.map(([first, ...others]) => {
    for (const [node, tracks] of others.flatMap((other) => [...other.tracks]))
      first!.tracks.set(node, { ...first!.tracks.get(node), ...tracks });
    if (others.length > 0)
      remarks.push(
        `The clip ${quote(first!.name)} also plays ${someOf(others.map(({ name }) => name))}, on other parts.`,
      );
    return first!;
  });
}

function namedApart(takes: readonly Take[]): Take[] {
  const taken = new Set<string>();
  return takes.map((take) => {
    let { name } = take;
    for (let copy = 2; taken.has(name); copy++) name = `${take.name} ${copy}`;
    taken.add(name);
    return { ...take, name };
  });
}

/** Gives each node's matrix in the scene at one time of a take. */
export function placesAt({ tracks }: Take, time: number): (node: Node) => mat4 {
  const known = new Map<Node, mat4>();
  return function placeOf(node: Node): mat4 {
    if (!known.has(node)) {
      const { translation, rotation, scale } = tracks.get(node) ?? {};
      const own = mat4.fromRotationTranslationScale(
        [],
        quat.normalize([], rotation?.(time) ?? node.getRotation()),
        translation?.(time) ?? node.getTranslation(),
        scale?.(time) ?? node.getScale(),
      );
      const parent = node.getParentNode();
      known.set(node, parent ? mat4.multiply(own, placeOf(parent), own) : own);
    }
    return known.get(node)!;
  };
}

export function morphsAt({ tracks }: Take, time: number, node: Node): number[] {
  const resting = node.getWeights().length > 0 ? node.getWeights() : node.getMesh()!.getWeights();
  return tracks.get(node)?.weights?.(time) ?? resting;
}
