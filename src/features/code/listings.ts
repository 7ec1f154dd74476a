import { worksAcrossRows } from '../../backends/across-rows';
import { fieldListings, passShaders, type ShaderText } from '../../backends/gpu/glsl';
import type { Plan } from '../../ir/plan';

export interface CodeLine {
  readonly text: string;
  /** The node that it came from. */
  readonly path: readonly string[] | undefined;
}

export interface Listing {
  /** The path of the Species or Field node that the pass works for. */
  readonly species: readonly string[];
  readonly purpose: string;
  readonly lines: readonly CodeLine[];
}

/** Every shader of a step, in the order that they run. */
export function listingsOf(plan: Plan): Listing[] {
  const listing = (origin: number, purpose: string, { source, lineOrigins }: ShaderText): Listing => ({
    species: plan.origins[origin]!.path,
    purpose,
    lines: source
      .trimEnd()
      .split('\n')
      .map((text, line) => ({ text, path: plan.origins[lineOrigins[line] ?? -1]?.path })),
  });
  const ofAgents = plan.step.passes.flatMap((pass) => {
    const shaders = passShaders(plan.step, pass, plan.origins);
    const purpose =
      pass.buffer === 0
        ? 'steer and move'
        : `stage ${pass.buffer}, for ${worksAcrossRows(pass) ? 'the whole species' : 'neighbours'} to read`;
    return shaders.map((shader, draw) =>
      listing(
        plan.species[pass.population]!.origin,
        shaders.length > 1 ? `${purpose} (draw ${draw + 1} of ${shaders.length})` : purpose,
        shader,
      ),
    );
  });
  const ofFields = fieldListings(plan.step, plan.origins).map(({ population, field, purpose, ...shader }) =>
    listing((population === undefined ? plan.fields[field]! : plan.species[population]!).origin, purpose, shader),
  );
  return [...ofAgents, ...ofFields];
}
