import type { Document, Node, Primitive, Root } from '@gltf-transform/core';
import type { InstancedMesh, Visibility } from '@gltf-transform/extensions';
import { mat4, type quat, type vec3 } from 'gl-matrix';
import { formatCount, LIMITS } from '../../document/limits';
import type { MeshPart, MeshScene } from '../../document/mesh-scene';
import { fail, quote } from '../../document/problems';
import type { SideFiles } from '../gltf-links';
import { openGltf, unlessDamaged } from '../gltf-open';
import { isDamaged } from './damaged-picture';
import { counted, leftOutOf } from './left-out';
import { Materials } from './materials';
import { isPosed, shapeOf, trianglesOf } from './shapes';

export interface ReadScene {
  readonly scene: MeshScene;
  /** What the file has and the scene has not, in sentences. */
  readonly leftOut: readonly string[];
}

/** A primitive, and the nodes that show it in one pose. */
interface Use {
  readonly primitive: Primitive;
  readonly nodes: Node[];
}

/** What a glTF file's scene shows when it stands still. */
export function readGltfScene(bytes: Uint8Array, beside?: SideFiles): Promise<ReadScene> {
  return unlessDamaged(async () => {
    const document = await openGltf(bytes, { beside, keepsAnimations: true, isScene: true });
    const read = sceneOf(document);
    // Only those that were kept are known to be within the limits.
    const damaged = new Set<Uint8Array>();
    for (const picture of read.scene.pictures) if (await isDamaged(picture)) damaged.add(picture);
    return damaged.size > 0 ? sceneOf(document, damaged) : read;
  });
}

function sceneOf(document: Document, damaged?: ReadonlySet<Uint8Array>): ReadScene {
  const root = document.getRoot();
  const { nodes, hidden, remark } = shownNodes(root);
  const materials = new Materials(damaged);
  const parts: MeshPart[] = [];
  for (const { primitive, nodes: users } of usesIn(nodes)) {
    const { material, mapping } = materials.add(primitive);
    const isSkinned = users[0]!.getSkin() && primitive.getAttribute('JOINTS_0');
    // A skinned vertex follows its joints and not its node.
    const matrices = isSkinned ? [mat4.create()] : users.flatMap(matricesOf);
    const copies = Float64Array.from(matrices.flatMap((matrix) => [...matrix].filter((_, at) => at % 4 < 3)));
    const shape = shapeOf(primitive, users[0]!, mapping);
    if (!copies.every(Number.isFinite)) fail('format', 'The place of one of its nodes is not a number.');
    if (shape.indices.length > 0 && copies.length > 0) parts.push({ ...shape, material, copies });
  }
  if (parts.length === 0) fail('format', 'It has no triangles. Points, lines, lights and cameras cannot be a mesh.');
  const leftOut = [
    ...(remark ? [remark] : []),
    ...leftOutOf(root, nodes, hidden > 0 ? [counted(hidden, 'hidden node')] : []),
    ...materials.remarks(),
  ];
  return { scene: { parts, materials: materials.list, pictures: materials.pictures }, leftOut };
}

function shownNodes(root: Root): { nodes: Node[]; hidden: number; remark?: string } {
  const scenes = root.listScenes();
  const scene = root.getDefaultScene() ?? scenes[0];
  const nodes: Node[] = [];
  let hidden = 0;
  const visit = (node: Node): void => {
    if (node.getExtension<Visibility>('KHR_node_visibility')?.getVisible() === false) {
      hidden++;
      return;
    }
    nodes.push(node);
    node.listChildren().forEach(visit);
  };
  (scene?.listChildren() ?? root.listNodes().filter((node) => !node.getParentNode())).forEach(visit);
  if (scenes.length < 2) return { nodes, hidden };
  const name = scene!.getName() ? quote(scene!.getName()) : `number ${scenes.indexOf(scene!) + 1}`;
  return {
    nodes,
    hidden,
    remark: `It has ${scenes.length} scenes, and only the one that it opens with, ${name}, is used.`,
  };
}

function instancesOf(node: Node): InstancedMesh | null {
  return node.getExtension<InstancedMesh>('EXT_mesh_gpu_instancing');
}

function copiesAt(node: Node): number {
  return instancesOf(node)?.listAttributes()[0]?.getCount() ?? 1;
}

function usesIn(nodes: readonly Node[]): Use[] {
  const shared = new Map<Primitive, Use>();
  const uses: Use[] = [];
  let triangles = 0;
  let copies = 0;
  for (const node of nodes) {
    for (const primitive of node.getMesh()?.listPrimitives() ?? []) {
      if (trianglesOf(primitive) === 0) continue;
      triangles += trianglesOf(primitive) * copiesAt(node);
      copies += copiesAt(node);
      const use = (isPosed(node) ? undefined : shared.get(primitive)) ?? { primitive, nodes: [] };
      if (use.nodes.push(node) === 1) uses.push(use);
      if (!isPosed(node)) shared.set(primitive, use);
    }
  }
  if (triangles > LIMITS.meshTriangles) {
    const [count, limit] = [triangles, LIMITS.meshTriangles].map(formatCount);
    fail('limit', `It shows ${count} triangles, which is more than the limit of ${limit}. Decimate it first.`);
  }
  if (copies > LIMITS.meshParts)
    fail(
      'limit',
      `It places more than the limit of ${formatCount(LIMITS.meshParts)} parts of meshes. Join some first.`,
    );
  return uses;
}

function matricesOf(node: Node): mat4[] {
  const world = node.getWorldMatrix();
  const instances = instancesOf(node);
  if (!instances) return [world];
  return Array.from({ length: copiesAt(node) }, (_, copy) => {
    const read = (name: string, usual: number[]): number[] =>
      instances.getAttribute(name)?.getElement(copy, [] as number[]) ?? usual;
    const own = mat4.fromRotationTranslationScale(
      [],
      read('ROTATION', [0, 0, 0, 1]) as quat,
      read('TRANSLATION', [0, 0, 0]) as vec3,
      read('SCALE', [1, 1, 1]) as vec3,
    );
    return mat4.multiply(own, world, own);
  });
}
