import { Document, WebIO, type Accessor, type Material, type Mesh, type Node, type Scene } from '@gltf-transform/core';
import type { Triple } from '../document/types';
import { linearFromSrgb } from './colour';
import type { PlacedScene } from './scenes/placed-scene';

export interface StillInstance {
  readonly position: Triple;
  /** About y, in radians, right-handed. */
  readonly yaw: number;
  readonly scale: Triple;
}

/** Triangles that never move. */
export interface StillMesh {
  /** Meshes of one name go under one parent. */
  readonly name: string;
  readonly finish: 'ground' | 'water' | 'prop';
  readonly positions: Float32Array<ArrayBuffer>;
  /** Left out where it is shaded by facet. */
  readonly normals?: Float32Array<ArrayBuffer>;
  /** Red, green, blue and alpha for each vertex, in sRGB from 0 to 255. */
  readonly colours?: ArrayLike<number>;
  readonly indices?: Uint32Array<ArrayBuffer>;
  /** Its copies, which share the one mesh. Left out where it lies as it is. */
  readonly instances?: readonly StillInstance[];
}

/** All that stands still in a file. */
export interface Stills {
  readonly meshes: readonly StillMesh[];
  readonly scenes: readonly PlacedScene[];
}

const LINEAR = Uint16Array.from({ length: 256 }, (_, byte) => Math.round(65_535 * linearFromSrgb(byte / 255)));

function materialFor(document: Document, finish: StillMesh['finish']): Material {
  const material = document.createMaterial(finish).setMetallicFactor(0).setRoughnessFactor(0.9);
  if (finish !== 'water') return material.setDoubleSided(finish === 'prop');
  return material.setBaseColorFactor([0.04, 0.2, 0.33, 0.8]).setAlphaMode('BLEND').setRoughnessFactor(0.1);
}

function meshFor(document: Document, still: StillMesh, material: Material): Mesh {
  const buffer = document.getRoot().listBuffers()[0] ?? document.createBuffer();
  const { positions, normals, colours, indices } = still;
  const vectors = (array: Float32Array<ArrayBuffer>): Accessor =>
    document.createAccessor('', buffer).setType('VEC3').setArray(array);
  const primitive = document.createPrimitive().setMaterial(material).setAttribute('POSITION', vectors(positions));
  if (normals) primitive.setAttribute('NORMAL', vectors(normals));
  if (indices) primitive.setIndices(document.createAccessor('', buffer).setArray(indices));
  if (colours) {
    const linear = new Uint16Array(colours.length).map((_, at) => LINEAR[colours[at]!]!);
    const accessor = document.createAccessor('', buffer).setType('VEC4').setNormalized(true).setArray(linear);
    primitive.setAttribute('COLOR_0', accessor);
  }
  return document.createMesh(still.name).addPrimitive(primitive);
}

/** Adds the ground and what stands on it to a scene. */
export async function addStills(document: Document, parent: Scene, { meshes, scenes }: Stills): Promise<void> {
  if (scenes.length > 0) (await import('./scenes/write-gltf')).addScenes(document, parent, scenes);
  const materials = new Map<StillMesh['finish'], Material>();
  const holders = new Map<string, { node: Node; count: number }>();
  for (const still of meshes) {
    const { name, finish, instances } = still;
    if (still.positions.length === 0 || still.indices?.length === 0 || instances?.length === 0) continue;
    if (!materials.has(finish)) materials.set(finish, materialFor(document, finish));
    const mesh = meshFor(document, still, materials.get(finish)!);
    if (!instances) {
      parent.addChild(document.createNode(name).setMesh(mesh));
      continue;
    }
    const holder = holders.get(name) ?? { node: document.createNode(name), count: 0 };
    if (holder.count === 0) parent.addChild(holder.node);
    holders.set(name, holder);
    for (const { position, yaw, scale } of instances) {
      const copy = document.createNode(`${name} ${++holder.count}`).setMesh(mesh);
      copy.setTranslation([...position]).setScale([...scale]);
      holder.node.addChild(copy.setRotation([0, Math.sin(yaw / 2), 0, Math.cos(yaw / 2)]));
    }
  }
}

/** A binary glTF of nothing else. */
export async function stillGlb(title: string, stills: Stills): Promise<Uint8Array<ArrayBuffer>> {
  const document = new Document();
  const scene = document.createScene(title);
  document.getRoot().setDefaultScene(scene).getAsset().generator = 'Flockwright';
  await addStills(document, scene, stills);
  const extensions = document.getRoot().listExtensionsUsed();
  return new WebIO().registerExtensions(extensions.map((used) => used.constructor as never)).writeBinary(document);
}
