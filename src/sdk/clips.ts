// What the nodes that choose clips need to know of a model. Import it only from code that is fetched on demand.
export { AT_REST, clipNamed, GAITS, IN_THE_AIR, kindOf, type ClipKind } from '../document/rigs/clip-names';
export { repertoireOf, usualRungs, type ClipFacts, type Rung } from '../document/rigs/repertoire';
export { GraphError } from '../document/problems';
