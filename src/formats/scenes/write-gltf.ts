import { TextureInfo, type Accessor, type Document, type GLTF, type mat4 } from '@gltf-transform/core';
import type { Material, Mesh, Scene, Texture, TypedArray } from '@gltf-transform/core';
import { EXTTextureWebP } from '@gltf-transform/extensions';
import { vec3 } from 'gl-matrix';
import {
  placeIndices,
  placeVertices,
  type MeshMaterial,
  type MeshPart,
  type MeshScene,
} from '../../document/mesh-scene';
import { pictureHeader } from '../../document/picture-header';
import { linearColours, matricesOf, unitNormals, type PlacedScene } from './placed-scene';

const WRAP_MODES = {
  repeat: TextureInfo.WrapMode.REPEAT!,
  clamp: TextureInfo.WrapMode.CLAMP_TO_EDGE!,
  mirror: TextureInfo.WrapMode.MIRRORED_REPEAT!,
};

/** Adds a node for each scene, with a child for each copy of each part. Copies share their mesh. */
export function addScenes(document: Document, parent: Scene, scenes: readonly PlacedScene[]): void {
  const materials = new Map<MeshScene, Material[]>();
  const meshes = new Map<MeshPart, Mesh>();
  for (const { name, scene, ...placement } of scenes) {
    if (!materials.has(scene)) materials.set(scene, materialsFor(document, scene, name));
    const holder = document.createNode(name);
    parent.addChild(holder);
    let count = 0;
    for (const part of scene.parts) {
      const material = materials.get(scene)![part.material]!;
      for (const matrix of matricesOf(part, placement)) {
        const node = document.createNode(`${name} ${++count}`);
        holder.addChild(node);
        if (isSkewed(matrix)) {
          node.setMesh(meshFor(document, movedBy(matrix, part), material, name));
          continue;
        }
        if (!meshes.has(part)) meshes.set(part, meshFor(document, part, material, name));
        node.setMesh(meshes.get(part)!).setMatrix(matrix as mat4);
      }
    }
  }
}

/** A glTF node can only move, turn and scale. */
function isSkewed(matrix: readonly number[]): boolean {
  const axes = [0, 4, 8].map((at) => vec3.normalize([], matrix.slice(at, at + 3)));
  return axes.some((axis, at) => vec3.length(axis) === 0 || Math.abs(vec3.dot(axis, axes[(at + 1) % 3]!)) > 1e-5);
}

/** It is then shaded by facet. */
function movedBy(matrix: readonly number[], part: MeshPart): MeshPart {
  const copy = matrix.filter((_, at) => at % 4 < 3);
  const positions = new Float32Array(part.positions.length);
  const indices = new Uint32Array(part.indices.length);
  placeVertices(part.positions, copy, positions);
  placeIndices(part.indices, copy, 0, indices, 0);
  return { ...part, positions, indices, normals: undefined };
}

function materialsFor(document: Document, { materials, pictures }: MeshScene, name: string): Material[] {
  const textures = pictures.map((bytes, index): Texture => {
    const { type } = pictureHeader(bytes)!;
    if (type === 'image/webp') document.createExtension(EXTTextureWebP).setRequired(true);
    return document
      .createTexture(`${name} ${index + 1}`)
      .setImage(bytes as Uint8Array<ArrayBuffer>)
      .setMimeType(type);
  });
  return materials.map(({ colour, alpha, cutoff, picture, wraps, isPixelated }: MeshMaterial, index) => {
    const material = document.createMaterial(`${name} ${index + 1}`).setBaseColorFactor([...colour]);
    material.setMetallicFactor(0).setRoughnessFactor(0.9).setDoubleSided(true);
    material.setAlphaMode(alpha.toUpperCase() as GLTF.MaterialAlphaMode).setAlphaCutoff(cutoff);
    if (picture === undefined) return material;
    const info = material.setBaseColorTexture(textures[picture]!).getBaseColorTextureInfo()!;
    info.setWrapS(WRAP_MODES[wraps[0]]).setWrapT(WRAP_MODES[wraps[1]]);
    if (isPixelated) info.setMagFilter(TextureInfo.MagFilter.NEAREST!);
    return material;
  });
}

function meshFor(document: Document, part: MeshPart, material: Material, name: string): Mesh {
  const buffer = document.getRoot().listBuffers()[0] ?? document.createBuffer();
  const accessor = (type: GLTF.AccessorType, list: ArrayBufferView): Accessor =>
    document
      .createAccessor('', buffer)
      .setType(type)
      .setArray(list as TypedArray);
  const { positions, indices, normals, uvs, colours } = part;
  const primitive = document.createPrimitive().setMaterial(material).setIndices(accessor('SCALAR', indices));
  primitive.setAttribute('POSITION', accessor('VEC3', positions));
  if (normals) primitive.setAttribute('NORMAL', accessor('VEC3', unitNormals(normals)));
  if (uvs) primitive.setAttribute('TEXCOORD_0', accessor('VEC2', uvs));
  if (colours) primitive.setAttribute('COLOR_0', accessor('VEC4', linearColours(colours)));
  return document.createMesh(name).addPrimitive(primitive);
}
