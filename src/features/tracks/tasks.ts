import { packTracks } from '../../document/packed-tracks';
import { fail, messageOf } from '../../document/problems';
import { decodeText } from '../../document/text';
import type { GraphDocument } from '../../document/types';
import { lengthUnitIn, readHeader, type Header } from '../../formats/tracks/header';
import type { TrackOptions } from '../../formats/tracks/options';
import { checkTracksSize, plainText, readTracks, type Recording } from '../../formats/tracks/read';
import { library } from '../../../nodes';
import { fetchCode } from '../../sdk/on-demand';
import type { EmbeddedFile } from '../../sdk/ports';
import { definitionWithRole } from '../../sdk/roles';
import { describeRecording, extentOf, type Extent } from '../../study/tracks/describe';
import { matchTracks } from '../../study/tracks/match';
import { placeTracks, startAtTracks, type PlacedTracks, type Placing } from '../../study/tracks/place';
import { suitToTracks } from '../../study/tracks/suit';
import { sketchOf, type Sketch } from './sketch';

declare module '../../worker/tasks' {
  interface Tasks {
    tracks: TrackTasks;
  }
}

/** As much as could be read. The columns may be known though the tracks are not. */
export interface Opened {
  readonly header?: Pick<Header, 'headings' | 'hasHeadings' | 'columns'>;
  readonly summary?: Omit<Recording, 'species'> & {
    readonly facts: string;
    readonly species: readonly string[];
    readonly sketch: Sketch;
  };
  readonly error?: string;
  /** The unit of length that the file names, where it could not be read. */
  readonly saidUnit?: string | undefined;
}

export default class TrackTasks {
  readonly match = matchTracks;
  readonly suit = suitToTracks;
  readonly startAt = startAtTracks;
  private last: { name: string; recording: Recording; extent: Extent } | undefined;

  async read(file: File, options: TrackOptions): Promise<Opened> {
    let header: Header | undefined;
    try {
      checkTracksSize(file.size);
      const text = plainText(decodeText(new Uint8Array(await file.arrayBuffer())));
      header = readHeader(text, options.columns);
      const recording = readTracks(text, options);
      const extent = extentOf(recording);
      this.last = { name: file.name, recording, extent };
      const species = recording.species.map(({ name }) => name);
      const facts = describeRecording(recording, extent);
      return { header, summary: { ...recording, species, facts, sketch: sketchOf(recording, extent) } };
    } catch (error) {
      return { header, error: messageOf(error), saidUnit: header && lengthUnitIn(header) };
    }
  }

  /** Of the last that was read, as is `pack`. */
  async place(into: GraphDocument | undefined, placing: Placing): Promise<PlacedTracks> {
    const { name, recording, extent } = this.last!;
    await fetchCode(library, [definitionWithRole(library, 'ghosts').type]);
    return placeTracks(name, recording, extent, into, placing);
  }

  pack(): EmbeddedFile {
    const { name, recording } = this.last!;
    if (recording.species.length > 1)
      fail('format', 'It has several species, and a node plays one. Use Import, Tracks, which adds a node for each.');
    return packTracks(name, recording.species[0]!.tracks);
  }
}
