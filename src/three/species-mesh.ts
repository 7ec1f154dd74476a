import { BufferAttribute, BufferGeometry, Color, DoubleSide, DynamicDrawUsage, InstancedBufferAttribute } from 'three';
import { InstancedMesh, MeshDepthMaterial, MeshDistanceMaterial, MeshStandardMaterial, Object3D } from 'three';
import { Sphere, SRGBColorSpace, Vector3, type Material } from 'three';
import { linearFromSrgb } from '../formats/colour';
import type { Flock } from '../runtime/flock';
import { builtInFigure, ownFigure, type Figure } from './figures';
import { FrameTexture } from './frame-texture';
import { pictureOf, textureOf } from './textures';

/** A `Flock`, or one in a worker. */
export type DrawnFlock = Pick<Flock, 'agents' | 'model' | 'species' | 'time'>;

const body = new Object3D();
const [own, plain, tinted] = [new Color(), new Color(), new Color()];

/** Draws a species, or the first, with its own model or its built-in body. Call `update` on each frame. */
export async function speciesMesh(flock: DrawnFlock, species?: string): Promise<SpeciesMesh> {
  const model = await flock.model(species);
  const { name, look } = flock.species.find((each) => each.name === species) ?? flock.species[0]!;
  const figure = model ? ownFigure(model) : builtInFigure(look);
  const materials = figure.parts.map(async (part) => {
    const map = textureOf(part.texture && (await pictureOf(part.texture.bytes)), part);
    return new MeshStandardMaterial({ map, flatShading: part.isFlat, alphaTest: part.alphaCutoff, side: DoubleSide });
  });
  return new SpeciesMesh(flock, name, figure, await Promise.all(materials));
}

function geometryOf({ indices, positions, uvs, colours, parts }: Figure): BufferGeometry {
  const paint = colours.map((part, at) => (at % 4 === 3 ? part : linearFromSrgb(part)));
  const geometry = new BufferGeometry()
    .setIndex(new BufferAttribute(indices, 1))
    .setAttribute('position', new BufferAttribute(positions, 3))
    .setAttribute('uv', new BufferAttribute(uvs, 2))
    .setAttribute('paint', new BufferAttribute(paint, 4));
  geometry.computeVertexNormals();
  parts.forEach(({ first, count }, index) => geometry.addGroup(first, count, index));
  return geometry;
}

/** An instance for each living agent. */
export class SpeciesMesh extends InstancedMesh<BufferGeometry, Material[]> {
  private readonly frames: FrameTexture;
  /** Copies, since a worker takes its arrays back. */
  private ids = new Uint32Array();
  private serials = new Float64Array();

  /** Use `speciesMesh`. */
  constructor(
    private readonly flock: DrawnFlock,
    readonly species: string,
    private readonly figure: Figure,
    materials: Material[],
  ) {
    super(geometryOf(figure), materials, 0);
    this.frames = new FrameTexture(figure);
    for (const material of materials) this.animate(material);
    this.customDepthMaterial = this.animate(new MeshDepthMaterial());
    this.customDistanceMaterial = this.animate(new MeshDistanceMaterial());
    this.name = species;
    this.castShadow = true;
    // Its agents may be anywhere, and measuring them on each frame would cost more than it saves.
    this.boundingSphere = new Sphere(new Vector3(), Infinity);
    this.frustumCulled = false;
    this.makeRoom(1);
    this.update();
  }

  /** Shows the agents as the flock has them now. */
  update(): void {
    const { flock, figure, species } = this;
    const { time } = flock;
    const poses = flock.agents(species);
    const { ids, serials, positions, orientations, tints, styles } = poses;
    const { look } = flock.species.find(({ name }) => name === species)!;
    if (ids.length > this.ids.length) this.makeRoom(Math.ceil(ids.length * 1.5));
    const playing = this.geometry.getAttribute('playing');
    plain.set(look.colour).convertLinearToSRGB();
    tinted.set(look.tintColour).convertLinearToSRGB();
    for (let agent = 0; agent < ids.length; agent++) {
      body.position.fromArray(positions, agent * 3);
      body.quaternion.fromArray(orientations, agent * 4);
      body.scale.setScalar(styles?.[agent * 4 + 3] ?? 1);
      body.updateMatrix();
      this.setMatrixAt(agent, body.matrix);
      if (styles) own.fromArray(styles, agent * 4);
      else own.lerpColors(plain, tinted, tints[agent]!);
      this.setColorAt(agent, own.setRGB(own.r, own.g, own.b, SRGBColorSpace));
      playing.setXYZ(agent, ...figure.framesOf(poses, agent, time));
    }
    this.ids.set(ids);
    this.serials.set(serials);
    this.count = ids.length;
    this.boundingBox = null;
    for (const attribute of [this.instanceMatrix, this.instanceColor!, playing]) attribute.needsUpdate = true;
  }

  /** The agent that an intersection's `instanceId` stood for at the last `update`. */
  idAt(instanceId: number | undefined): number | undefined {
    return instanceId! < this.count ? this.ids[instanceId!] : undefined;
  }

  /** The same as a serial, which no later agent takes over. */
  serialAt(instanceId: number | undefined): number | undefined {
    return instanceId! < this.count ? this.serials[instanceId!] : undefined;
  }

  /** Makes another of three's materials play the clips, to be put in `material`. */
  animate<Given extends Material>(material: Given): Given {
    return this.frames.animate(material);
  }

  /** Frees its geometry, materials and textures too. */
  override dispose(): void {
    super.dispose();
    const materials = [this.material, this.customDepthMaterial!, this.customDistanceMaterial!].flat();
    const maps = materials.map((material) => (material as MeshStandardMaterial).map);
    for (const part of [this.geometry, this.frames, ...materials, ...maps]) part?.dispose();
  }

  private makeRoom(capacity: number): void {
    const perInstance = (floats: number): InstancedBufferAttribute =>
      new InstancedBufferAttribute(new Float32Array(capacity * floats), floats).setUsage(DynamicDrawUsage);
    // These free the old buffers on the GPU.
    super.dispose();
    this.geometry.dispose();
    this.instanceMatrix = perInstance(16);
    this.instanceColor = perInstance(3);
    this.geometry.setAttribute('playing', perInstance(3));
    this.ids = new Uint32Array(capacity);
    this.serials = new Float64Array(capacity);
  }
}
