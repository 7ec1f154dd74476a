import { fail, NOT_DOWNLOADED } from '../document/problems';

/** Heavy code that a job needs. A node lists it in `fetches`, and the host fetches it for a graph that has that node. */
export class OnDemand<Code = unknown> {
  private fetched: Code | undefined;

  constructor(private readonly load: () => Promise<Code>) {}

  get code(): Code {
    return this.fetched ?? fail('format', NOT_DOWNLOADED);
  }

  async fetch(): Promise<void> {
    this.fetched ??= await this.load();
  }
}

type Fetching = ReadonlyMap<
  string,
  { readonly fetches?: readonly OnDemand[]; readonly implies?: (written: never) => string | undefined }
>;

/** Fetches what the nodes of these types need, or else what all do. What fails is reported by the job that needs it. */
export async function fetchCode(library: Fetching, types: Iterable<string> = library.keys()): Promise<void> {
  const needed = [...types].flatMap((type) => library.get(type)?.fetches ?? []);
  await Promise.allSettled(needed.map((code) => code.fetch()));
}

/** The types of the nodes in a document, or in any plain data that holds documents, and those that they imply. */
export function typesIn(data: unknown, library: Fetching): Set<string> {
  const types = new Set<string>();
  const parts = new Set([data]);
  for (const part of parts) {
    if (typeof part !== 'object' || part === null || ArrayBuffer.isView(part)) continue;
    if ('type' in part && typeof part.type === 'string') {
      const written = ('inputs' in part && part.inputs) || {};
      types.add(part.type).add(library.get(part.type)?.implies?.(written as never) ?? part.type);
    }
    for (const [key, inner] of Object.entries(part))
      if (key !== 'inputs' && typeof inner === 'object') parts.add(inner);
  }
  return types;
}
