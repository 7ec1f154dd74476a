// The entry of `flockwright/three`. Every name here is public, and is kept for good.
export { graphMeshes } from './graph-meshes';
export { speciesMesh, type DrawnFlock, type SpeciesMesh } from './species-mesh';
