import { Document, Format, GLB_BUFFER, WebIO, type Accessor, type Mesh, type Node } from '@gltf-transform/core';
import { fail } from '../../document/problems';
import { linearFromSrgb } from '../colour';
import { GLB } from '../glb';
import { addStills, type Stills } from '../gltf-still';
import { Clip } from './gltf-clip';
import { PlayedMeshes } from './gltf-played';
import { paintBody, ShadeTable } from './palette';
import { Recording, type Track } from './recording';
import { posesOf, bytesOf, ROW, ROW_FLOATS, type Cast, type Shot, type Sink } from './shot';
import { valueExtrasOf } from './values';

const SPACE = 32;

/** A binary glTF with a node for each agent, and one clip that moves them all. */
export async function writeGlb(shot: Shot, sink: Sink, stills: Stills): Promise<void> {
  const { title, fps, firstFrame, frameCount } = shot;
  const document = new Document();
  const root = document.getRoot();
  document.createBuffer();
  const scene = document.createScene(title).setExtras({ fps, firstFrame, lastFrame: firstFrame + frameCount - 1 });
  root.setDefaultScene(scene).getAsset().generator = 'Flockwright';
  await addStills(document, scene, stills);

  const recording = await Recording.of(shot, sink);
  const clip = new Clip(shot, await sink.openScratch());
  const troupes = new Map<Cast, Troupe>();
  const nodes: Node[] = [];
  const extras = await valueExtrasOf(recording, shot);
  for await (const track of recording.tracks()) {
    if (!troupes.has(track.cast)) troupes.set(track.cast, new Troupe(document, track.cast));
    const node = troupes.get(track.cast)!.add(track);
    nodes.push(node.setExtras({ ...node.getExtras(), ...extras.get(track.cast)?.get(track.id) }));
    await clip.add(track);
  }
  for (const { group } of troupes.values()) scene.addChild(group);

  const io = new WebIO().registerExtensions(root.listExtensionsUsed().map((used) => used.constructor as never));
  const { json, resources } = await io.writeJSON(document, { format: Format.GLB });
  const still = padded(resources[GLB_BUFFER]!, 0);
  const indexOf = new Map(root.listNodes().map((node, index) => [node, index]));
  const indices = nodes.map((node) => [node, ...node.listChildren()].map((each) => indexOf.get(each)!));
  clip.describe(json, still.length, indices);
  const text = padded(new TextEncoder().encode(JSON.stringify(json)), SPACE);
  const binaryLength = still.length + clip.byteLength;
  const length = 28 + text.length + binaryLength;
  if (length >= 2 ** 32) fail('limit', 'This is over the limit of 4 GB for a glTF file. Bake it as USD (.usda).');
  await sink.write(bytesOf(Uint32Array.of(GLB.magic, 2, length, text.length, GLB.json)));
  await sink.write(text);
  await sink.write(bytesOf(Uint32Array.of(binaryLength, GLB.binary)));
  await sink.write(still);
  for await (const bytes of clip.bytes()) await sink.write(bytes);
}

function padded(bytes: Uint8Array, filler: number): Uint8Array<ArrayBuffer> {
  const longer = new Uint8Array(Math.ceil(bytes.length / 4) * 4).fill(filler, bytes.length);
  longer.set(bytes);
  return longer;
}

/** The nodes of one species. They share a mesh for each shade, whose morph targets are the poses of its beat. */
class Troupe {
  readonly group: Node;
  private readonly palette = new ShadeTable();
  private readonly meshes: Mesh[] = [];
  private readonly played: PlayedMeshes | undefined;

  constructor(
    private readonly document: Document,
    private readonly cast: Cast,
  ) {
    this.group = document.createNode(cast.name);
    this.played = cast.figure.played && new PlayedMeshes(document, cast);
  }

  add({ id, rows, runs, colour, scale }: Track): Node {
    const shade = this.palette.shadeOf(colour, 0);
    const { name } = this.cast;
    const first = runs[0]![0];
    const row = [...rows.subarray(first * ROW_FLOATS, (first + 1) * ROW_FLOATS)];
    const [mesh, ...others] = this.played?.meshesIn(shade, this.palette.shades[shade]!) ?? [
      (this.meshes[shade] ??= this.meshIn(shade)),
    ];
    // Not an underscore: three.js numbers a repeated name with one, and its tracks would then find the wrong object.
    const node = this.document
      .createNode(`${name}-${id}`)
      .setExtras({ species: name, id })
      .setMesh(mesh!)
      .setTranslation(row.slice(ROW.position, ROW.position + 3) as [number, number, number])
      .setRotation(row.slice(ROW.orientation, ROW.orientation + 4) as [number, number, number, number]);
    node.setScale(first > 0 ? [0, 0, 0] : [scale, scale, scale]);
    others.forEach((other, part) =>
      node.addChild(this.document.createNode(`${name}-${id}-part-${part + 2}`).setMesh(other)),
    );
    this.group.addChild(node);
    return node;
  }

  private meshIn(shade: number): Mesh {
    const { document } = this;
    const { name, figure } = this.cast;
    const { rest, beat, triangles } = figure;
    const accessor = (
      type: 'VEC3' | 'SCALAR',
      values: Float32Array<ArrayBuffer> | Uint32Array<ArrayBuffer>,
    ): Accessor =>
      document.createAccessor().setType(type).setArray(values).setBuffer(document.getRoot().listBuffers()[0]!);
    let primitive = this.meshes[0]?.listPrimitives()[0]!.clone();
    if (!primitive) {
      primitive = document
        .createPrimitive()
        .setMaterial(document.createMaterial(name).setDoubleSided(true).setMetallicFactor(0).setRoughnessFactor(0.8))
        .setIndices(accessor('SCALAR', triangles))
        .setAttribute('POSITION', accessor('VEC3', rest));
      for (const [pose, points] of posesOf(figure).entries()) {
        const moves = points.map((value, lane) => value - rest[lane]!);
        const offsets = accessor('VEC3', moves);
        primitive.addTarget(
          document
            .createPrimitiveTarget(pose < beat.length ? `Beat ${pose + 1}` : 'Perched')
            .setAttribute('POSITION', offsets),
        );
      }
    }
    const colours = paintBody(figure, this.palette.shades[shade]!).map(linearFromSrgb);
    primitive.setAttribute('COLOR_0', accessor('VEC3', colours));
    return document.createMesh(name).addPrimitive(primitive);
  }
}
