import {
  BufferAttribute,
  BufferGeometry,
  DoubleSide,
  Group,
  InstancedMesh,
  Matrix4,
  Mesh,
  MeshStandardMaterial,
} from 'three';
import { copiesOf, isMirrored, type MeshMaterial, type MeshPart } from '../document/mesh-scene';
import { linearFromSrgb } from '../formats/colour';
import type { Flock } from '../runtime/flock';
import type { GraphMesh } from '../runtime/meshes';
import { pictureOf, textureOf } from './textures';

/** The graph's Mesh nodes as they stand now, each a child that is named after its node. */
export async function graphMeshes(flock: Pick<Flock, 'meshes'>): Promise<Group> {
  return groupWith(await Promise.all((await flock.meshes()).map(groupOf)));
}

function groupWith(children: readonly (Group | Mesh)[]): Group {
  const group = new Group();
  for (const child of children) group.add(child);
  return group;
}

async function groupOf({ node, parts, materials, pictures, position, yaw, scale }: GraphMesh): Promise<Group> {
  const decoded = await Promise.all(pictures.map(pictureOf));
  const bases = materials.map((material) => materialOf(material, decoded[material.picture ?? -1]));
  const group = groupWith(parts.flatMap((part) => meshesOf(part, bases[part.material]!)));
  group.name = node;
  group.position.fromArray(position);
  group.rotation.y = yaw;
  group.scale.setScalar(scale);
  return group;
}

function materialOf(source: MeshMaterial, picture: ImageBitmap | undefined): MeshStandardMaterial {
  const [red, green, blue, opacity] = source.colour;
  const material = new MeshStandardMaterial({
    map: textureOf(picture, source),
    side: DoubleSide,
    opacity,
    transparent: source.alpha === 'blend',
    alphaTest: source.alpha === 'mask' ? source.cutoff : 0,
  });
  material.color.setRGB(red, green, blue);
  return material;
}

function geometryOf({ positions, indices, normals, uvs, colours }: MeshPart): BufferGeometry {
  const geometry = new BufferGeometry();
  geometry.setIndex(new BufferAttribute(indices, 1)).setAttribute('position', new BufferAttribute(positions, 3));
  if (normals) geometry.setAttribute('normal', new BufferAttribute(normals, 3, true));
  // Shadows are set off along them.
  else geometry.computeVertexNormals();
  if (uvs) geometry.setAttribute('uv', new BufferAttribute(uvs, 2));
  if (!colours) return geometry;
  const linear = Float32Array.from(colours, (byte, at) => (at % 4 === 3 ? byte / 255 : linearFromSrgb(byte / 255)));
  return geometry.setAttribute('color', new BufferAttribute(linear, 4));
}

function matrixOf(copy: Float64Array): Matrix4 {
  return new Matrix4().fromArray(
    [0, 1, 2, 3].flatMap((axis) => [...copy.subarray(axis * 3, axis * 3 + 3), +(axis === 3)]),
  );
}

/** Instances cannot be mirrored, so such a copy is a mesh of its own, as a single one is. */
function meshesOf(part: MeshPart, base: MeshStandardMaterial): Mesh[] {
  const geometry = geometryOf(part);
  const material = base.clone();
  material.flatShading = !part.normals;
  material.vertexColors = part.colours !== undefined;
  const copies = copiesOf(part);
  const isAlone = (copy: Float64Array): boolean => copies.length === 1 || isMirrored(copy);
  const meshes: Mesh[] = copies.filter(isAlone).map((copy) => {
    const mesh = new Mesh(geometry, material);
    mesh.matrix = matrixOf(copy);
    mesh.matrixAutoUpdate = false;
    mesh.matrixWorldNeedsUpdate = true;
    return mesh;
  });
  const alike = copies.filter((copy) => !isAlone(copy));
  if (alike.length > 0) {
    const instances = new InstancedMesh(geometry, material, alike.length);
    alike.forEach((copy, at) => instances.setMatrixAt(at, matrixOf(copy)));
    meshes.push(instances);
  }
  return meshes.map((mesh) => Object.assign(mesh, { castShadow: true, receiveShadow: true }));
}
