import { isEmbedded, sizeOf } from '../document/embedded';
import { formatCount, LIMITS } from '../document/limits';
import { meshHeader } from '../document/mesh-header';
import { packedHeader } from '../document/packed-heights';
import { unpackModel } from '../document/packed-model';
import { fail, quote, type ProblemPlace } from '../document/problems';
import { tracksHeader } from '../document/tracks-header';
import type { EmbeddedFile, InputSpec } from '../sdk/ports';

const NOT_BASE64 = /[^A-Za-z\d+/=]/;

/** Every edit checks every value, and a file is too big to read through each time. */
const cleanForms = new WeakMap<object, EmbeddedFile>();

export function readFile(spec: InputSpec, value: unknown, place: ProblemPlace): EmbeddedFile {
  if (!isEmbedded(value))
    fail('bad-value', `This should be a file { "name": …, "data": … }, not ${quote(value)}.`, place);
  const file = cleanForms.get(value) ?? cleanForm(value, place);
  cleanForms.set(value, file).set(file, file);
  if (spec.holds === 'model' && file.data !== '') unpackModel(file, place);
  if (spec.holds === 'mesh' && file.data !== '') checkMesh(file, place);
  if (spec.holds === 'tracks' && file.data !== '') checkTracks(file, place);
  if (!spec.holds || ['model', 'mesh', 'tracks'].includes(spec.holds) || file.data === '') return file;
  const header = packedHeader(file.data);
  if (!header && spec.holds !== 'heightmap')
    fail('bad-value', `${quote(file.name)} is not a picture as the editor stores one. Choose it again there.`, place);
  if (!header)
    fail('bad-value', `${quote(file.name)} is not an imported heightmap. Use Import, or flockwright import.`, place);
  if (Math.max(header.width, header.height) > LIMITS.heightmapSide)
    fail(
      'limit',
      `${quote(file.name)} has more than the limit of ${formatCount(LIMITS.heightmapSide)} samples a side.`,
      place,
    );
  // A sample takes at least a bit, so a short text cannot ask for much memory.
  if (header.bytes !== sizeOf(file) || header.width * header.height > header.bytes * 8)
    fail('bad-value', `The data of ${quote(file.name)} is cut off or damaged. Import it again.`, place);
  return file;
}

function checkMesh(file: EmbeddedFile, place: ProblemPlace): void {
  const header = meshHeader(file.data);
  if (!header)
    fail('bad-value', `${quote(file.name)} is not an imported mesh. Use Import, or flockwright import.`, place);
  if (header.bytes !== sizeOf(file))
    fail('bad-value', `The data of ${quote(file.name)} is cut off or damaged. Import it again.`, place);
}

function checkTracks(file: EmbeddedFile, place: ProblemPlace): void {
  const header = tracksHeader(file.data);
  if (header?.bytes !== sizeOf(file))
    fail('bad-value', `${quote(file.name)} is damaged, or is not imported tracks. Import it again.`, place);
  if (header.samples > LIMITS.trackSamples)
    fail('limit', `${quote(file.name)} has more than the limit of ${formatCount(LIMITS.trackSamples)} samples.`, place);
}

function cleanForm(given: EmbeddedFile, place: ProblemPlace): EmbeddedFile {
  // The base64 command breaks its lines.
  const isClean = !NOT_BASE64.test(given.data);
  const data = isClean ? given.data : given.data.replace(/\s+/g, '');
  const padding = data.indexOf('=');
  const isWhole = padding < 0 ? data.length % 4 !== 1 : data.length % 4 === 0 && /^==?$/.test(data.slice(padding));
  if (!isWhole || (!isClean && NOT_BASE64.test(data)))
    fail('bad-value', `The data of ${quote(given.name)} should be Base64, and is cut off or something else.`, place);
  return data === given.data && Object.keys(given).length === 2 ? given : { name: given.name, data };
}
