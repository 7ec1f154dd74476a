import { worksAcrossRows } from '../../backends/across-rows';
import { passShaders } from '../../backends/gpu/glsl';
import type { Plan } from '../../ir/plan';

export interface CodeLine {
  readonly text: string;
  /** The node that it came from. */
  readonly path: readonly string[] | undefined;
}

export interface Listing {
  /** The path of the Species node that the pass works for. */
  readonly species: readonly string[];
  readonly purpose: string;
  readonly lines: readonly CodeLine[];
}

/** Every shader of a step, in the order that they run. */
export function listingsOf(plan: Plan): Listing[] {
  return plan.step.passes.flatMap((pass) => {
    const shaders = passShaders(plan.step, pass, plan.origins);
    const purpose =
      pass.buffer === 0
        ? 'steer and move'
        : `stage ${pass.buffer}, for ${worksAcrossRows(pass) ? 'the whole species' : 'neighbours'} to read`;
    return shaders.map(({ source, lineOrigins }, draw) => ({
      species: plan.origins[plan.species[pass.population]!.origin]!.path,
      purpose: shaders.length > 1 ? `${purpose} (draw ${draw + 1} of ${shaders.length})` : purpose,
      lines: source
        .trimEnd()
        .split('\n')
        .map((text, line) => ({ text, path: plan.origins[lineOrigins[line] ?? -1]?.path })),
    }));
  });
}
