import { bool, procedure, type Bool, type NeighbourSet } from '../../../src/sdk';

/** Whether a test holds for any neighbour. Unless it `matters` it is false, and there is no search. */
export function anyIn(set: NeighbourSet, test: Bool, matters: Bool): Bool {
  return procedure((block) => {
    const found = block.variable(bool(false));
    block.when(matters, (look) => look.forEachNeighbour(set, (visit) => visit.set(found, visit.get(found).or(test))));
    return { found: block.get(found) };
  }).found;
}
