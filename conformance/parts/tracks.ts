import vicsekText from '../../graphs/vicsek.json?raw';
import { setInput } from '../../src/document/edits';
import { parseDocument } from '../../src/document/parse';
import type { Part } from '../check';
import { isRecovered, recover, threeRules, type Trial } from '../recovery';

const TRIALS: Readonly<Record<string, Trial>> = {
  'three rules, with spacing and speed spoiled': {
    known: threeRules(80, 14),
    steps: 400,
    spoiled: { 'apart.weight': [0.5, 0, 20], 'birds.minSpeed': [7, 0, 8] },
  },
  'three rules, with order and cohesion spoiled': {
    known: threeRules(80, 14),
    steps: 400,
    spoiled: { 'align.weight': [0, 0, 6], 'gather.weight': [4, 0, 5] },
  },
  'Vicsek, with noise and speed spoiled': {
    known: setInput(parseDocument(vicsekText), 'noise', 'value', 2),
    steps: 300,
    // Its headings change at random on every step, which any smoothing would take out.
    smoothing: 0,
    spoiled: { 'noise.value': [5, 0, 6], 'steady.speed': [0.5, 0.2, 4] },
  },
};

export default {
  needsFolder: false,
  async *check() {
    for (const [name, trial] of Object.entries(TRIALS)) {
      const all = await recover(trial);
      const lost = all.filter((each) => !isRecovered(each, each.spoiled));
      yield { passed: lost.length > 0, report: `${name}: that loses ${lost.map(({ measure }) => measure).join(', ')}` };
      for (const each of all) {
        const { measure, known, spoiled, tuned, range } = each;
        const [wanted, before, after] = [known, spoiled, tuned].map((value) => value.toPrecision(3));
        const report = `${name}: ${measure} goes from ${before} to ${after}, and the known graph's is ${wanted} (${range.map((end) => end.toPrecision(3)).join(' to ')} by seed)`;
        yield { passed: isRecovered(each, tuned), report };
      }
    }
  },
} satisfies Part;
