import { warning, type Problem } from '../../document/problems';
import type { GraphBuild } from '../build';
import type { BuiltSpecies } from '../parts';

const MESSAGE =
  "These walkers pass through the Terrain's trees and buildings. Wire it into a rule of theirs that takes obstacles, such as Avoid.";

function isOnFoot({ look }: BuiltSpecies): boolean {
  return 'grounded' in look && look.grounded === true;
}

/** Once some walkers heed the land, the others are taken as meant. If only fliers do, so are the walkers that nothing steers. */
export function unheededLand(build: GraphBuild): Problem[] {
  const furniture = build.ground?.furniture ?? [];
  if (furniture.length === 0) return [];
  const heeding = [...build.parts.imposed].flatMap(([node, rules]) =>
    rules.some(({ heeds }) => heeds?.obstacles.includes(furniture[0]!)) ? build.speciesFedBy(node) : [],
  );
  return build.parts.species
    .filter(
      (species) =>
        isOnFoot(species) && !heeding.some((other) => isOnFoot(other) || !species.node.wires.has('steering')),
    )
    .map(({ node }) => warning('unheeded', MESSAGE, { path: node.path }));
}
