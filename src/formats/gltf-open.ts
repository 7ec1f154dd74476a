import { GLB_BUFFER, Logger, WebIO, type Document, type GLTF, type JSONDocument } from '@gltf-transform/core';
import * as v from 'valibot';
import { formatCount } from '../document/limits';
import { fail, GraphError, quote } from '../document/problems';
import { decodeText } from '../document/text';
import { GLB } from './glb';

const MOST_ELEMENTS = 8_000_000;
const MOST_NODES = 20_000;
const MOST_PARTS = 100_000;
const DEEPEST = 200;
const COMPRESSIONS: Readonly<Record<string, string>> = {
  KHR_draco_mesh_compression: 'Draco',
  EXT_meshopt_compression: 'meshopt',
  KHR_meshopt_compression: 'meshopt',
};
/** Extensions that leave the shapes as any reader sees them. */
const HARMLESS = /^(KHR_(materials|texture|lights)_|EXT_texture_|KHR_mesh_quantization$)/;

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

/** Opens a .glb, or a .gltf with its buffers inside it. It never follows a link: a linked picture is left empty. */
export async function openGltf(bytes: Uint8Array): Promise<Document> {
  const { text, binary } = chunksOf(bytes);
  const json = parse(text);
  for (const name of json.extensionsRequired ?? []) {
    if (Object.hasOwn(COMPRESSIONS, name))
      fail('format', `It is compressed with ${COMPRESSIONS[name]}. Export it again without compression.`);
    if (!HARMLESS.test(name)) fail('format', `It needs the extension ${quote(name)}, which is not supported.`);
  }
  const isLink = ({ uri }: { uri?: string }): boolean => uri !== undefined && !uri.startsWith('data:');
  const linked = json.buffers?.find(isLink);
  if (linked) fail('format', `Its shapes are in another file, ${quote(linked.uri)}. Export it as one .glb file.`);
  checkSize(json, bytes.length);
  const images = json.images?.map((image) =>
    isLink(image) ? { uri: 'data:application/octet-stream;base64,' } : image,
  );
  const resources = (binary ? { [GLB_BUFFER]: binary } : {}) as JSONDocument['resources'];
  const io = new WebIO().setLogger(new Logger(Logger.Verbosity.SILENT));
  return io.readJSON({ json: { ...json, images, extensionsRequired: [], animations: [] }, resources });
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
  return success ? output : fail('format', issues[0].message);
}

/** The reader allocates what the accessors claim, copies each picture, and climbs from each node through its parents. */
function checkSize(json: GLTF.IGLTF, fileBytes: number): void {
  const { accessors = [], nodes = [], meshes = [], images = [], bufferViews = [] } = json;
  let elements = 0;
  for (const { count, sparse, type } of accessors)
    elements += (Math.abs(count) + Math.abs(sparse?.count ?? 0)) * (type.startsWith('MAT') ? 4 : 1);
  if (!(elements <= MOST_ELEMENTS))
    fail('limit', `It lists more than the limit of ${formatCount(MOST_ELEMENTS)} vertices, indices and keyframes.`);
  if (nodes.length > MOST_NODES) fail('limit', `It has more than the limit of ${formatCount(MOST_NODES)} nodes.`);
  const parts = nodes.reduce((sum, { mesh = -1 }) => sum + (meshes[mesh]?.primitives.length ?? 0), 0);
  if (parts > MOST_PARTS) fail('limit', `It has more than the limit of ${formatCount(MOST_PARTS)} parts of meshes.`);
  const imageBytes = images.map(({ bufferView = -1 }) => Math.abs(bufferViews[bufferView]?.byteLength ?? 0));
  const copied = imageBytes.reduce((sum, length) => sum + length, 0);
  // A few may share their bytes.
  if (!(copied <= 8 * fileBytes)) fail('format', 'Its pictures claim far more bytes than the file has.');
  const parents = new Map(nodes.flatMap(({ children = [] }, parent) => children.map((child) => [+child, parent])));
  for (const child of parents.keys()) {
    for (let at: number | undefined = child, depth = 0; at !== undefined; at = parents.get(at))
      if (depth++ > DEEPEST) fail('limit', `Its nodes are nested in a circle, or more than ${DEEPEST} deep.`);
  }
}
