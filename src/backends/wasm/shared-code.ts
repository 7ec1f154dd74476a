import { argumentsOf, firstOf, generalised, searchesOf, wordsOf } from '../../ir/families';
import type { Kernel } from '../../ir/kernel';
import type { Pass, Program } from '../../ir/plan';
import { recordOf } from './layout';

const RECORD_WORDS = (recordOf(1) - recordOf(0)) / 4;

/** How one pass of a program is run. */
export interface Call {
  /** The index of its code among the passes that are emitted. */
  readonly code: number;
  /** Left out where the code is its own. Each population that it uses, and the stand-in that the code knows it by. */
  readonly standIns?: readonly (readonly [population: number, standIn: number])[];
}

/**
 * The program to emit in place of one whose passes have much in common. Those of a family share one function, which is
 * written for stand-in populations and for arguments that follow the uniforms.
 */
export function shareCode(program: Program): { emitted: Program; calls: Call[] } {
  const populations = [...program.populations];
  const passes: Pass[] = [];
  const calls: Call[] = [];
  let argumentWords = 0;
  for (const members of familiesIn(program)) {
    const [{ pass, used }] = members as [Member];
    const code = passes.push(pass) - 1;
    if (members.length === 1) {
      calls[members[0]!.index] = { code };
      continue;
    }
    const first = populations.length;
    for (const population of used) populations.push(program.populations[population]!);
    const searches = searchesOf(pass.kernel).map((population) => first + used.indexOf(population));
    const kernel = generalised(pass.kernel, program.uniformWords, searches);
    passes[code] = { population: first, buffer: pass.buffer, kernel };
    const words = argumentsOf(pass.kernel).reduce((sum, each) => sum + wordsOf(kernel, each), 0);
    argumentWords = Math.max(argumentWords, words);
    for (const member of members)
      calls[member.index] = { code, standIns: member.used.map((population, at) => [population, first + at]) };
  }
  const uniformWords = program.uniformWords + Math.ceil(argumentWords / 4) * 4;
  return { emitted: { ...program, populations, passes, uniformWords }, calls };
}

/** Where some of a module's memory lies, in words. */
export interface Words {
  readonly uniforms: number;
  readonly totals: number;
  readonly arguments: number;
}

/** Readies the memory for a pass that shares its code. */
export class Entry {
  /** For each word of the arguments, the address of its source, or −1 where it is a salt. */
  private readonly sources: number[] = [];
  private readonly salts: number[] = [];

  constructor(
    kernel: Kernel,
    private readonly standIns: NonNullable<Call['standIns']>,
    private readonly words: Words,
  ) {
    for (const argument of argumentsOf(kernel)) {
      if (argument.kind === 'constant') {
        this.sources.push(-1);
        this.salts.push(argument.value);
      } else if (argument.kind === 'total') this.sources.push(words.totals + argument.tally * 4 + argument.lane);
      else
        for (let lane = 0; lane < wordsOf(kernel, argument); lane++)
          this.sources.push(words.uniforms + argument.offset + lane);
    }
  }

  enter(memory: Int32Array): void {
    const { sources, salts, standIns } = this;
    for (let at = 0, salt = 0; at < sources.length; at++)
      memory[this.words.arguments + at] = sources[at]! < 0 ? salts[salt++]! : memory[sources[at]!]!;
    for (let at = 0; at < standIns.length; at++) {
      const record = recordOf(standIns[at]![0]) / 4;
      memory.copyWithin(recordOf(standIns[at]![1]) / 4, record, record + RECORD_WORDS);
    }
  }
}

interface Member {
  readonly index: number;
  readonly pass: Pass;
  /** Its own population, and then the others that it searches. */
  readonly used: readonly number[];
}

/** The code also holds the widths of rows, and which searches are of the same population. */
function familiesIn({ passes, populations }: Program): Member[][] {
  const families = new Map<Kernel, Map<string, Member[]>>();
  passes.forEach((pass, index) => {
    const searches = searchesOf(pass.kernel);
    const used = [...new Set([pass.population, ...searches])];
    const widths = used.map((population) => populations[population]!.widths).join(';');
    const key = `${pass.buffer} ${widths} ${searches.map((population) => used.indexOf(population)).join()}`;
    const first = firstOf(pass.kernel);
    const byKey = families.get(first) ?? families.set(first, new Map()).get(first)!;
    (byKey.get(key) ?? byKey.set(key, []).get(key)!).push({ index, pass, used });
  });
  return [...families.values()].flatMap((byKey) => [...byKey.values()]);
}
