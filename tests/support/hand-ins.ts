import { zipSync } from 'fflate';

const near = { type: 'neighbours', inputs: { radius: 12 } };
const birds = (...steering) => ({
  type: 'species',
  inputs: { count: 12, minSpeed: 3, maxSpeed: 6, ...(steering.length > 0 && { steering: { from: steering } }) },
});
const START = {
  flockwright: 1,
  title: 'Week 3',
  world: { dimensions: 2, size: [16, 5, 16] },
  nodes: { near, birds: birds() },
};

export const ALIGNMENT = { type: 'alignment', inputs: { neighbours: { from: 'near' }, weight: 4 } };
export const HEAD_FOR = { type: 'head-for', inputs: { weight: 4 } };

/** A lecturer's first lesson, with every node on offer and a goal that only looks at the flock. */
export const LESSON = {
  ...START,
  lesson: {
    steps: [
      { id: 'do', text: 'Add **Alignment**.', goals: [{ measure: 'polarisation', over: 0.9, seconds: 4 }] },
      { id: 'why', question: 'Why?' },
    ],
  },
};

/** The file of a student who steers by these nodes. */
export function handIn(name, rules = { align: ALIGNMENT }, { answer = 'They copy.', ...rest } = {}) {
  return {
    ...LESSON,
    nodes: { near, ...rules, birds: birds(...Object.keys(rules)) },
    progress: { name, answers: { why: answer }, start: START },
    ...rest,
  };
}

export const EASY = { steps: [{ id: 'do', goals: [{ measure: 'polarisation', over: 0, seconds: 4 }] }] };

export function bytesOf(content) {
  if (content instanceof Uint8Array) return content;
  return new TextEncoder().encode(typeof content === 'string' ? content : JSON.stringify(content));
}

export function zipOf(files, options) {
  return zipSync(Object.fromEntries(Object.entries(files).map(([path, content]) => [path, bytesOf(content)])), options);
}
