import { decodeText, readNumber, readNumbers } from '../../document/text';
import { systemOfText } from './coordinate-system';
import { bytesOf, type Raster, type Survey, type Transform } from './raster';

/** Finds a file that lies beside a heightmap, by its name. */
export type Beside = (name: string) => Promise<Blob | undefined> | Blob | undefined;

export const MOST_TEXT_BYTES = 2 ** 20;

/** A world file gives the middle of the first cell. */
function transformOfWorldFile(text: string): Transform | undefined {
  const numbers = readNumbers(text.trim().replaceAll(',', '.').split(/\s+/), 6);
  if (!numbers) return undefined;
  const [xAcross, yAcross, xDown, yDown, x, y] = numbers as unknown as Transform;
  return [x - (xAcross + xDown) / 2, xAcross, xDown, y - (yAcross + yDown) / 2, yAcross, yDown];
}

/** Adds what GIS programs keep beside a file: GDAL's .aux.xml, a .prj, a world file and a .msk. */
export async function withSideFiles(raster: Raster, name: string, beside: Beside): Promise<Raster> {
  const used: string[] = [];
  const textOf = async (...names: string[]): Promise<string> => {
    for (const each of names) {
      const file = await beside(each);
      if (!file || file.size > MOST_TEXT_BYTES) continue;
      used.push(each);
      return decodeText(await bytesOf(file));
    }
    return '';
  };
  const stem = name.replace(/\.[^.]*$/, '');
  const extension = name.slice(stem.length + 1);
  const own = raster.survey ?? {};
  const notes = await textOf(`${name}.aux.xml`);
  // The first band's come first.
  const noted = (tag: string): string | undefined => new RegExp(`<${tag}\\b[^<>]{0,200}>([^<]*)<`).exec(notes)?.[1];
  const hasSystem = (own.system?.metres ?? own.system?.radians) !== undefined;
  const written = noted('SRS')?.replaceAll('&quot;', '"') ?? (hasSystem ? '' : await textOf(`${stem}.prj`));
  const worldFiles = [`${extension[0]}${extension.at(-1)}w`, `${extension}w`, 'wld'].map((end) => `${stem}.${end}`);
  const survey: Survey = {
    system: written ? systemOfText(written) : own.system,
    transform:
      (readNumbers(noted('GeoTransform')?.split(','), 6) as Transform | undefined) ??
      own.transform ??
      transformOfWorldFile(await textOf(...worldFiles)),
    scale: readNumber(noted('Scale')) ?? own.scale,
    offset: readNumber(noted('Offset')) ?? own.offset,
    unitName: noted('UnitType') ?? own.unitName,
  };
  const mask = await beside(`${name}.msk`);
  if (mask) {
    await (await import('./read-geotiff')).applyMaskFile(mask, raster);
    used.push(`${name}.msk`);
  }
  if (used.length === 0) return raster;
  const { noData } = raster.reading;
  return {
    ...raster,
    survey,
    isMetres: raster.isMetres || (survey.transform !== undefined && raster.format.includes('-bit TIFF')),
    reading: {
      ...raster.reading,
      noData: typeof noData === 'number' ? noData : (readNumber(noted('NoDataValue')) ?? noData),
    },
    remarks: [...(raster.remarks ?? []), `It was read with ${used.join(', ')}.`],
  };
}
