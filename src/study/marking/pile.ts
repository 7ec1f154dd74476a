import { formatCount } from '../../document/limits';
import { checkFileSize } from '../../document/parse';
import { fail, messageOf } from '../../document/problems';
import { decodeText } from '../../document/text';
import { checksumOf, graphTextIn, isPage } from '../../formats/page';
import { inflateEntries, listZip } from '../../formats/zip';
import { isReceipt, nameInReceipt, senderOf, type Sender } from './platforms';

/** For all the zips that are given together, with the zips inside them. */
export const ZIP_LIMITS = { files: 10_000, megabytes: 1000, depth: 3 } as const;

const MEGABYTE = 2 ** 20;
const SYSTEM_FILE = /(^|\/)(\.[^/]|__MACOSX\/|~\$|(thumbs\.db|desktop\.ini)$)/i;
const TABLE = /\.([ct]sv|xlsx?|ods|numbers)$/i;
const OTHER_KIND = /\.(pdf|docx?|odt|rtf|pages|pptx?|png|jpe?g|gif|heic|svg|webp|mp4|mov|webm|rar|7z|gz|tar)$/i;
const GRAPH_NAME = /\.json(\.txt)?$/i;
const COPY_NUMBER = / ?\(\d+\)(?=[./]|$)/g;
const { compare } = new Intl.Collator('en', { numeric: true });

export const SKIPPED = {
  system: 'A hidden or system file.',
  table: 'A table, such as earlier marks.',
  receipt: 'The platform’s receipt.',
  other: 'Not a graph file.',
  page: 'A web page with no graph in it.',
  copy: 'The same file is in the table already.',
  lesson: 'A lesson’s own file, with nobody’s work in it.',
} as const;

export interface GivenFile {
  readonly name: string;
  /** The part of the name that may make it a hidden file. All of it, if left out. */
  readonly ownName?: string;
  readonly size: number;
  read(): Promise<Uint8Array>;
}

export interface HandInFile {
  /** The same for every copy of one student's file. */
  readonly id: string;
  readonly name: string;
  readonly sender?: Sender;
  /** The graph file, or why there is none. */
  readonly content: Uint8Array | string;
}

export interface Skipped {
  readonly file: string;
  readonly why: string;
  /** A zip that could not be opened may have held hand-ins. */
  readonly isFault?: boolean;
}

export interface Pile {
  readonly handIns: readonly HandInFile[];
  readonly skipped: readonly Skipped[];
}

/** Finds the hand-ins among files, folders and zips. Those with an id in `known` are copies. */
export async function sortPile(files: readonly GivenFile[], known: ReadonlySet<string> = new Set()): Promise<Pile> {
  const sorter = new Sorter();
  for (const file of files) await sorter.take(file, 0);
  return sorter.finish(known);
}

/** As a person would: 2 comes before 10, and `work.json` before `work (1).json`. */
export function comparePaths(a: string, b: string): number {
  return compare(a.replace(COPY_NUMBER, ''), b.replace(COPY_NUMBER, '')) || a.length - b.length || compare(a, b);
}

function whyNotRead(name: string, ownName = name): string | undefined {
  if (SYSTEM_FILE.test(ownName)) return SKIPPED.system;
  if (TABLE.test(name)) return SKIPPED.table;
  return OTHER_KIND.test(name) ? SKIPPED.other : undefined;
}

function isZipName(name: string): boolean {
  return /\.zip$/i.test(name);
}

function failOverSize(): never {
  fail('limit', `It is over the limit of ${formatCount(ZIP_LIMITS.megabytes)} MB for zips, once unpacked.`);
}

class Sorter {
  private readonly found: { name: string; content: Uint8Array | string; checksum: string }[] = [];
  private readonly skipped: Skipped[] = [];
  /** From receipts, by the sender's id. */
  private readonly fullNames = new Map<string, string>();
  private filesLeft: number = ZIP_LIMITS.files;
  private bytesLeft = ZIP_LIMITS.megabytes * MEGABYTE;

  async take(file: GivenFile, depth: number): Promise<void> {
    const name = file.name.normalize();
    const why = whyNotRead(name, file.ownName);
    if (why) return void this.skipped.push({ file: name, why });
    let isZip = isZipName(name);
    try {
      if (!isZip) checkFileSize(file.size);
      else if (file.size > ZIP_LIMITS.megabytes * MEGABYTE) failOverSize();
      const bytes = await file.read();
      isZip ||= bytes[0] === 0x50 && bytes[1] === 0x4b && bytes[2] === 3;
      if (isZip) await this.takeZip(name, bytes, depth + 1);
      else this.takeText(name, bytes);
    } catch (error) {
      if (isZip) this.skipped.push({ file: name, why: messageOf(error), isFault: true });
      else this.found.push({ name, content: messageOf(error), checksum: '' });
    }
  }

  finish(known: ReadonlySet<string>): Pile {
    const { found, skipped } = this;
    const handIns = new Map<string, HandInFile>();
    const add = (name: string, content: Uint8Array | string, checksum: string): boolean => {
      const sender = this.senderOf(name);
      const place = sender?.id ?? name.replace(COPY_NUMBER, '');
      const id = `${place} ${checksum}`;
      if (known.has(id) || handIns.has(id)) return false;
      handIns.set(id, { id, name, sender, content });
      return true;
    };
    for (const { name, content, checksum } of found.toSorted((a, b) => comparePaths(a.name, b.name)))
      if (!add(name, content, checksum)) skipped.push({ file: name, why: SKIPPED.copy });

    // A student who sent only the wrong kind of file still has a row.
    const served = new Set(found.map(({ name }) => senderOf(name)?.id));
    const isTelling = ({ why }: Skipped): number => +(why !== SKIPPED.receipt);
    const promoted = new Set<Skipped>();
    for (const each of skipped.toSorted((a, b) => isTelling(b) - isTelling(a))) {
      const id = senderOf(each.file)?.id;
      if (id === undefined || served.has(id) || each.why === SKIPPED.system) continue;
      served.add(id);
      if (add(each.file, each.isFault ? each.why : 'This student handed in no graph file.', '')) promoted.add(each);
    }
    return {
      handIns: [...handIns.values()].sort((a, b) => comparePaths(a.name, b.name)),
      skipped: skipped.filter((each) => !promoted.has(each)),
    };
  }

  private senderOf(path: string): Sender | undefined {
    const sender = senderOf(path);
    return sender && { ...sender, name: this.fullNames.get(sender.id) ?? sender.name };
  }

  private async takeZip(name: string, zip: Uint8Array, depth: number): Promise<void> {
    if (depth > ZIP_LIMITS.depth) fail('limit', `It is over the limit of ${ZIP_LIMITS.depth} zips inside each other.`);
    const entries =
      listZip(zip, this.filesLeft) ??
      fail('limit', `It is over the limit of ${formatCount(ZIP_LIMITS.files)} files and folders in zips.`);
    const wanted = entries.filter(({ path }) => !whyNotRead(path));
    const size = wanted.reduce((sum, entry) => sum + entry.size, 0);
    if (size > this.bytesLeft) failOverSize();
    this.filesLeft -= entries.length;
    this.bytesLeft -= size;
    if (entries.length === 0) fail('format', 'This zip is empty.');
    const inflated = inflateEntries(zip, wanted);
    for (const entry of entries) {
      const read = async (): Promise<Uint8Array> =>
        inflated.get(entry) ?? fail('format', 'It could not be unpacked: the zip is damaged, or has a password.');
      await this.take({ name: `${name}/${entry.path}`, ownName: entry.path, size: entry.size, read }, depth);
    }
  }

  private takeText(name: string, bytes: Uint8Array): void {
    const skip = (why: string): void => void this.skipped.push({ file: name, why });
    const text = decodeText(bytes);
    if (isReceipt(name)) {
      const [sender, fullName] = [senderOf(name), nameInReceipt(text)];
      if (sender && fullName) this.fullNames.set(sender.id, fullName);
      return skip(SKIPPED.receipt);
    }
    if (text.startsWith('file,name,result,')) return skip(SKIPPED.table);
    if (!isPage(text) && !GRAPH_NAME.test(name) && !/"flockwright"\s*:/.test(text)) return skip(SKIPPED.other);
    // Of a page only the graph is kept, which is a hundredth of it.
    const graph = isPage(text) ? graphTextIn(text) : text;
    if (graph === undefined) return skip(SKIPPED.page);
    this.found.push({
      name,
      content: graph === text ? bytes : new TextEncoder().encode(graph),
      checksum: checksumOf(graph),
    });
  }
}
