import { fail, quote } from '../../document/problems';
import { inflated } from '../streams';
import { inflateEntries, listZip, type ZipEntry } from '../zip';
import { isHeightmapName, isMaskName } from './names';
import { bytesOf } from './raster';
import { MOST_TEXT_BYTES, type Beside } from './side-files';

/** Of an archive, and of a file in it once that is unpacked. */
const MOST_BYTES = 2 ** 30;
/** Gzip does not give its size beforehand. */
const MOST_GZIP_BYTES = 2 ** 28;
const MOST_FILES = 1000;

export interface Unpacked {
  readonly file: Blob;
  readonly name: string;
  readonly beside?: Beside;
}

function failTooBig(): never {
  fail('limit', 'It is over the limit of 1 GB for a heightmap in an archive. Unpack it first.');
}

async function openZip(file: Blob): Promise<{ zip: Uint8Array; entries: ZipEntry[]; maps: ZipEntry[] }> {
  if (file.size > MOST_BYTES) failTooBig();
  const zip = await bytesOf(file);
  const listed = listZip(zip, MOST_FILES) ?? fail('limit', `The zip has over the limit of ${MOST_FILES} files.`);
  const entries = listed.filter(({ path }) => !/(^|\/)(\.|__MACOSX\/)/.test(path));
  const maps = entries.filter(({ path }) => isHeightmapName(path) && !isMaskName(path));
  return { zip, entries, maps };
}

/** Whether a zip holds one heightmap, and nothing that could be a graph. */
export async function isZippedHeightmap(file: Blob): Promise<boolean> {
  const { entries, maps } = await openZip(file);
  const isGraph = ({ path }: ZipEntry): boolean =>
    /\.(json|json\.txt|html?|zip)$/i.test(path) && path !== `${maps[0]!.path}.json`;
  return maps.length === 1 && !entries.some(isGraph);
}

export async function unzipHeightmap(file: Blob): Promise<Unpacked> {
  const { zip, entries, maps } = await openZip(file);
  const [map, other] = maps;
  if (!map) fail('format', 'The zip holds no heightmap.');
  if (other)
    fail(
      'format',
      `The zip holds ${maps.length} heightmaps, such as ${quote(map.path)} and ${quote(other.path)}. Unpack it, and choose one.`,
    );
  const unpack = (entry: ZipEntry): Blob => {
    if (entry.size > MOST_BYTES) failTooBig();
    const bytes = inflateEntries(zip, [entry]).get(entry);
    return bytes
      ? new Blob([bytes as Uint8Array<ArrayBuffer>])
      : fail('format', `The zip is damaged: ${quote(entry.path)} cannot be unpacked.`);
  };
  const folder = map.path.replace(/[^/]*$/, '');
  const beside: Beside = (name) => {
    const entry = entries.find(({ path }) => path.toLowerCase() === (folder + name).toLowerCase());
    // Larger text is never read, so it is not unpacked.
    return entry && (entry.size <= MOST_TEXT_BYTES || /\.msk$/i.test(name)) ? unpack(entry) : undefined;
  };
  return { file: unpack(map), name: map.path.slice(folder.length), beside };
}

/** As SRTM tiles and XYZ grids are often handed out. */
export async function gunzipHeightmap(file: Blob, name: string): Promise<Unpacked> {
  const parts: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  try {
    for await (const chunk of inflated([await bytesOf(file)], 'gzip')) {
      size += chunk.length;
      if (size > MOST_GZIP_BYTES) break;
      parts.push(chunk);
    }
  } catch {
    fail('format', 'The file is cut off or damaged: its gzip data cannot be unpacked.');
  }
  if (size > MOST_GZIP_BYTES) fail('limit', 'It unpacks to over the limit of 256 MB for gzip. Unpack it first.');
  return { file: new Blob(parts), name: name.replace(/\.gz$/i, '') };
}
