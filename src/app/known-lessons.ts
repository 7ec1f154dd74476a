import { startOf } from '../document/lesson';
import { orElse } from '../document/problems';
import { serialiseDocument } from '../document/serialise';
import { emptyDocument, type GraphDocument } from '../document/types';
import { checksumOf } from '../formats/page';
import { browserStorage } from './sharing/web-storage';

const MOST = 2000;

/** Lessons that this browser has met. A file cannot say so itself, since students get the same file. */
class KnownLessons {
  /** For a browser that stores nothing. */
  private readonly metHere = new Set<string>();

  constructor(
    private readonly key: string,
    private readonly partOf: (document: GraphDocument) => GraphDocument,
  ) {}

  has(document: GraphDocument): boolean {
    const checksum = this.checksumOf(document);
    return checksum !== undefined && (this.metHere.has(checksum) || this.stored().includes(checksum));
  }

  add(document: GraphDocument): void {
    const checksum = this.checksumOf(document);
    if (checksum === undefined) return;
    this.metHere.add(checksum);
    browserStorage.set(this.key, [...this.stored().filter((each) => each !== checksum), checksum].slice(-MOST));
  }

  private stored(): unknown[] {
    const stored = browserStorage.get(this.key);
    return Array.isArray(stored) ? stored : [];
  }

  private checksumOf(document: GraphDocument): string | undefined {
    if (document.lesson === undefined) return undefined;
    return orElse<string | undefined>(
      () => checksumOf(serialiseDocument(this.partOf(document))),
      () => undefined,
    );
  }
}

/** Those whose steps were written here. */
export const writtenLessons = new KnownLessons('written-lessons', ({ lesson }) => ({ ...emptyDocument(), lesson }));

/** Those that were seen here before anyone had worked on them, so their goals and starting graph are not a student's. */
export const givenLessons = new KnownLessons('given-lessons', startOf);

/** Those whose check against wrong answers found no fault, and those where it found one. */
export const soundLessons = new KnownLessons('sound-lessons', startOf);
export const faultyLessons = new KnownLessons('faulty-lessons', startOf);
