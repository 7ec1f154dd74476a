// What a job needs to open a mesh. It is fetched on demand.
export { placeMesh, unpackMesh } from '../document/mesh-shape';
