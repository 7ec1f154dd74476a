// What a clip's name says that it is for.

/** The words for each kind of clip, the surest first. */
const WORDS = {
  idle: ['idle', 'stand', 'standing', 'rest', 'resting', 'survey', 'breathe', 'breathing', 'wait', 'waiting'],
  perch: ['perch', 'perched', 'perching', 'roost', 'roosting'],
  graze: ['graze', 'grazing', 'eat', 'eating', 'feed', 'feeding', 'peck', 'pecking'],
  walk: ['walk', 'walking', 'walkcycle', 'stroll', 'amble', 'crawl', 'crawling'],
  trot: ['trot', 'trotting', 'jog', 'jogging'],
  run: ['run', 'running', 'runcycle', 'gallop', 'galloping', 'canter'],
  sprint: ['sprint', 'sprinting'],
  flap: ['flap', 'flapping', 'fly', 'flying', 'flight', 'swim', 'swimming', 'hover', 'hovering'],
  glide: ['glide', 'gliding', 'soar', 'soaring'],
} as const satisfies Record<string, readonly string[]>;

export type ClipKind = keyof typeof WORDS;

/** From the slowest. */
export const GAITS: readonly ClipKind[] = ['walk', 'trot', 'run', 'sprint'];
export const IN_THE_AIR: readonly ClipKind[] = ['flap', 'glide'];
export const AT_REST: readonly ClipKind[] = ['idle', 'perch', 'graze'];
/** A clip with one of these in its name is a special case, which is never chosen unasked. */
const SPECIAL =
  /^(back|backward|backwards|left|right|strafe|side|turn|jump|start|stop|to|hit|attack|death|die|pose|tpose)$/;

function wordsIn(name: string): string[] {
  return name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^a-z]+/)
    .filter(Boolean);
}

export function kindOf(name: string): ClipKind | undefined {
  const words = wordsIn(name);
  // The liveliest wins, so that "flying idle" is in the air.
  const kinds = Object.keys(WORDS) as ClipKind[];
  return kinds.findLast((kind) => WORDS[kind].some((word) => words.includes(word)));
}

export function isSpecial(name: string): boolean {
  return wordsIn(name).some((word) => SPECIAL.test(word));
}

/** The index of the plainest clip of a kind, or −1. */
export function clipOfKind(names: readonly string[], kind: ClipKind): number {
  const sureness = (name: string): number => WORDS[kind].findIndex((word) => wordsIn(name).includes(word));
  // What an exporter puts before a bar does not count.
  const length = (name: string): number => wordsIn(name.slice(name.lastIndexOf('|') + 1)).length;
  const [plainest] = names
    .filter((name) => kindOf(name) === kind && !isSpecial(name))
    .sort((a, b) => length(a) - length(b) || sureness(a) - sureness(b));
  return plainest === undefined ? -1 : names.indexOf(plainest);
}

const tidy = (name: string): string => name.normalize().trim().toLowerCase();

/**
 * The index of the clip that a user means, or −1. Case does not count, nor an exporter's prefix such as `Armature|`, and a
 * plain word finds a clip of its kind: "fly" finds "Flap".
 */
export function clipNamed(names: readonly string[], wanted: string): number {
  const name = tidy(wanted);
  const kind = /^[a-z]+$/.test(name) ? kindOf(name) : undefined;
  const resting: ClipKind[] = kind === 'idle' ? ['perch'] : kind === 'perch' ? ['idle'] : [];
  const guesses = [
    names.indexOf(wanted.trim()),
    names.map(tidy).indexOf(name),
    names.findIndex((each) => tidy(each).split('|').includes(name)),
    ...(kind ? [kind, ...resting].map((each) => clipOfKind(names, each)) : []),
  ];
  return guesses.find((index) => index >= 0) ?? -1;
}

/** A sentence that lists a model's clips, if it has any. */
export function describeClips(names: readonly string[]): string[] {
  if (names.length === 0) return [];
  return [names.length === 1 ? `Its clip is ${names[0]}.` : `Its clips are ${names.join(', ')}.`];
}
