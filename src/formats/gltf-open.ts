import { Logger, WebIO, type Document, type GLTF, type Material, type Texture } from '@gltf-transform/core';
import {
  EXTMeshGPUInstancing,
  KHRDracoMeshCompression,
  KHRLightsPunctual,
  KHRMaterialsPBRSpecularGlossiness,
  KHRNodeVisibility,
  KHRTextureTransform,
} from '@gltf-transform/extensions';
import * as v from 'valibot';
import { formatBytes, formatCount, LIMITS } from '../document/limits';
import { pictureHeader } from '../document/picture-header';
import { fail, GraphError, quote } from '../document/problems';
import { decodeText } from '../document/text';
import { GLB } from './glb';
import { buffersInUse, checkDraco, DRACO, dracoDecoder, MESHOPTS, undoMeshopt } from './gltf-decoders';
import { bytesAt, isLink, nameAt, type SideFiles } from './gltf-links';

const MOST_ELEMENTS = { model: 8_000_000, scene: 16_000_000 };
const MOST_NODES = 20_000;
const MOST_SIDE_BYTES = 512 * 2 ** 20;
const DEEPEST = 200;
const EXTENSIONS = [
  EXTMeshGPUInstancing,
  KHRDracoMeshCompression,
  KHRLightsPunctual,
  KHRMaterialsPBRSpecularGlossiness,
  KHRNodeVisibility,
  KHRTextureTransform,
];
const UNDERSTOOD = new Set([...EXTENSIONS.map(({ EXTENSION_NAME }) => EXTENSION_NAME as string), ...MESHOPTS]);
/** Extensions that leave the shapes as any reader sees them. */
const HARMLESS = /^(KHR_(materials|texture|lights|animation|xmp)_|EXT_(texture|lights)_|KHR_mesh_quantization$)/;
/** Those that give a texture another picture, the most useful first. */
const OTHER_PICTURES = ['EXT_texture_webp', 'KHR_texture_basisu', 'EXT_texture_avif', 'MSFT_texture_dds'];

export interface OpenOptions {
  readonly beside?: SideFiles;
  readonly keepsAnimations?: boolean;
  /** A whole scene may be larger than one model. */
  readonly isScene?: boolean;
}

const NOT_GLTF = 'This is not a glTF file.';
const OTHER_VERSION = 'It is not glTF 2.0, which is the only version supported.';
/** The library reads the rest. */
const GLTF_JSON = v.pipe(
  v.string(),
  v.parseJson({}, 'This is not a glTF file, or it is cut off. Export the model as glTF 2.0 (.glb).'),
  v.looseObject({ asset: v.looseObject({ version: v.literal('2.0', OTHER_VERSION) }, NOT_GLTF) }, NOT_GLTF),
);

/** Runs a reader of a file whose numbers may point anywhere, and blames the file for what it trips over. */
export async function unlessDamaged<T>(read: () => Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (error) {
    if (error instanceof GraphError) throw error;
    return fail('format', 'The glTF file is damaged. Export it again.');
  }
}

/** Opens a .glb or a .gltf, plain or compressed. Of the pictures beside it, only base textures are read. */
export async function openGltf(bytes: Uint8Array, options: OpenOptions = {}): Promise<Document> {
  const { text, binary } = chunksOf(bytes);
  const json = parse(text);
  for (const name of json.extensionsRequired ?? [])
    if (!UNDERSTOOD.has(name) && !HARMLESS.test(name))
      fail('format', `It needs the extension ${quote(name)}, which is not supported.`);
  checkSize(json, MOST_ELEMENTS[options.isScene ? 'scene' : 'model']);
  const read = readingOnce(options.beside);
  const buffers = await buffersOf(json, binary, read);
  checkPictures(json, new Set([bytes, ...buffers]));
  checkDraco(json, buffers, LIMITS.meshTriangles);
  await undoMeshopt(json, buffers);
  const resources: Record<string, Uint8Array<ArrayBuffer>> = {};
  const stored = (data: Uint8Array, uri: string): string => {
    resources[uri] = data as Uint8Array<ArrayBuffer>;
    return uri;
  };
  json.buffers = buffers.map((data, index) => ({ uri: stored(data, `__buffer${index}`), byteLength: data.length }));
  settleMaterials(json);
  const wanted = basePicturesOf(json);
  for (const [index, image] of (json.images ?? []).entries()) {
    if (image.bufferView !== undefined) continue;
    const { uri = '' } = image;
    const data = wanted.has(index) ? await read(uri) : new Uint8Array();
    image.extras = data ? {} : { lostLink: nameAt(uri) };
    if (isLink(uri)) image.name = nameAt(uri);
    image.uri = stored(data ?? new Uint8Array(), `__image${index}`);
    image.mimeType ??= pictureHeader(data ?? new Uint8Array())?.type ?? '';
  }
  const isDraco = json.meshes?.some(({ primitives }) => primitives.some(({ extensions }) => extensions?.[DRACO]));
  json.extensionsUsed = (json.extensionsUsed ?? []).filter((name) => name !== DRACO).concat(isDraco ? [DRACO] : []);
  json.extensionsRequired = [];
  if (!options.keepsAnimations) json.animations = [];
  const io = new WebIO().setLogger(new Logger(Logger.Verbosity.SILENT)).registerExtensions(EXTENSIONS);
  if (isDraco) io.registerDependencies({ 'draco3d.decoder': await dracoDecoder() });
  return io.readJSON({ json, resources });
}

/** The name of a texture's file, if that was not found. */
export function lostLinkOf(texture: Texture): string | undefined {
  const { lostLink } = texture.getExtras();
  return typeof lostLink === 'string' ? lostLink : undefined;
}

/** The effects of a material that were not read, such as "clearcoat". */
export function unreadOf(material: Material): string[] {
  return material.getExtras().unread as string[];
}

type Read = (uri: string) => Promise<Uint8Array | undefined>;

/** Many buffers or pictures may name one file. */
function readingOnce(beside: SideFiles | undefined): Read {
  const known = new Map<string, Promise<Uint8Array | undefined>>();
  let total = 0;
  const read: Read = async (uri) => {
    const bytes = await bytesAt(uri, beside);
    total += bytes?.length ?? 0;
    if (total > MOST_SIDE_BYTES)
      fail('limit', `The files beside it are larger than the limit of ${formatBytes(MOST_SIDE_BYTES)} in all.`);
    return bytes;
  };
  return (uri) => known.get(uri) ?? known.set(uri, read(uri)).get(uri)!;
}

function basePicturesOf({ materials = [], textures = [] }: GLTF.IGLTF): Set<number | undefined> {
  const bases = materials.flatMap(({ pbrMetallicRoughness, extensions }) => {
    const old = extensions?.KHR_materials_pbrSpecularGlossiness as { diffuseTexture?: GLTF.ITextureInfo } | undefined;
    return [pbrMetallicRoughness?.baseColorTexture, old?.diffuseTexture];
  });
  return new Set(bases.map((base) => textures[base?.index ?? -1]?.source));
}

async function buffersOf(json: GLTF.IGLTF, binary: Uint8Array | undefined, read: Read): Promise<Uint8Array[]> {
  const used = buffersInUse(json);
  const buffers: Uint8Array[] = [];
  for (const [index, { uri, byteLength }] of (json.buffers ?? []).entries()) {
    const data = !used.has(index) ? new Uint8Array() : uri === undefined ? binary : await read(uri);
    const name = uri !== undefined && isLink(uri) ? quote(nameAt(uri)) : undefined;
    if (!data && name)
      fail(
        'format',
        `Its shapes are in another file, ${name}, which was not found. Keep the two together, or export one .glb file.`,
      );
    if (!data || (used.has(index) && data.length < byteLength))
      fail('format', `The file ${name ? `${name} ` : ''}is cut off.`);
    buffers.push(data);
  }
  return buffers;
}

/** Gives each texture one picture, and notes on each material what the library will drop. */
function settleMaterials({ textures = [], materials = [] }: GLTF.IGLTF): void {
  for (const texture of textures) {
    const others = OTHER_PICTURES.map((name) => texture.extensions?.[name] as { source?: number } | undefined);
    texture.source ??= others.find(Boolean)?.source;
  }
  for (const material of materials) {
    const names = Object.keys(material.extensions ?? {}).filter((name) => !UNDERSTOOD.has(name));
    const effects = names.flatMap(
      (name) => /^KHR_materials_(?!ior|emissive|specular|unlit)(\w{1,24})$/.exec(name)?.[1] ?? [],
    );
    material.extras = { unread: effects.map((effect) => effect.replaceAll('_', ' ')) };
  }
}

function chunksOf(bytes: Uint8Array): { text: Uint8Array; binary?: Uint8Array } {
  if (bytes.length === 0) fail('format', 'The file is empty.');
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (bytes.length < 4 || view.getUint32(0, true) !== GLB.magic) return { text: bytes };
  if (bytes.length < 20 || view.getUint32(8, true) > bytes.length) fail('format', 'The file is cut off.');
  if (view.getUint32(4, true) !== 2) fail('format', OTHER_VERSION);
  const chunkAt = (at: number, type: number): Uint8Array | undefined =>
    at + 8 <= bytes.length && view.getUint32(at + 4, true) === type
      ? bytes.slice(at + 8, at + 8 + view.getUint32(at, true))
      : undefined;
  const text = chunkAt(12, GLB.json) ?? new Uint8Array();
  return { text, binary: chunkAt(20 + text.length, GLB.binary) };
}

function parse(text: Uint8Array): GLTF.IGLTF {
  const { success, output, issues } = v.safeParse(GLTF_JSON, decodeText(text));
  if (!success) fail('format', issues[0].message);
  // JavaScript writes NaN as null, which the library would take for 0.
  const { nodes = [] } = output as GLTF.IGLTF;
  const places = nodes.flatMap(({ translation, rotation, scale, matrix }) => [translation, rotation, scale, matrix]);
  if (places.some((numbers) => numbers?.some((number) => number === null)))
    fail('format', 'The place of one of its nodes is not a number.');
  return output;
}

/** The library copies each picture. */
function checkPictures({ images = [], bufferViews = [] }: GLTF.IGLTF, files: ReadonlySet<Uint8Array>): void {
  const sizes = images.map(({ bufferView = -1 }) => Math.abs(bufferViews[bufferView]?.byteLength ?? 0));
  const copied = sizes.reduce((sum, length) => sum + length, 0);
  // A few may share their bytes.
  if (!(copied <= 4 * [...files].reduce((sum, { length }) => sum + length, 0)))
    fail('format', 'Its pictures claim far more bytes than the file has.');
}

/** The library allocates what the accessors claim, and climbs from each node through its parents. */
function checkSize({ accessors = [], nodes = [], meshes = [] }: GLTF.IGLTF, mostElements: number): void {
  let elements = 0;
  for (const { count, sparse, type } of accessors)
    elements += (Math.abs(count) + Math.abs(sparse?.count ?? 0)) * (type.startsWith('MAT') ? 4 : 1);
  if (!(elements <= mostElements))
    fail('limit', `It lists more than the limit of ${formatCount(mostElements)} vertices, indices and keyframes.`);
  if (nodes.length > MOST_NODES) fail('limit', `It has more than the limit of ${formatCount(MOST_NODES)} nodes.`);
  const parts = nodes.reduce((sum, { mesh = -1 }) => sum + (meshes[mesh]?.primitives.length ?? 0), 0);
  if (parts > LIMITS.meshParts)
    fail('limit', `It has more than the limit of ${formatCount(LIMITS.meshParts)} parts of meshes.`);
  const parents = new Map(nodes.flatMap(({ children = [] }, parent) => children.map((child) => [+child, parent])));
  for (const child of parents.keys()) {
    for (let at: number | undefined = child, depth = 0; at !== undefined; at = parents.get(at))
      if (depth++ > DEEPEST) fail('limit', `Its nodes are nested in a circle, or more than ${DEEPEST} deep.`);
  }
}
