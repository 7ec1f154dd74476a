import { readNumbers } from './text';
import { isRecord, type Graph, type Pair } from './types';

/** The keys of a graph that list them. */
const ANNOTATION_KINDS = ['frames', 'notes'] as const;
export type AnnotationKind = (typeof ANNOTATION_KINDS)[number];

/** A frame or a sticky note. Neither has any effect on a run. */
export interface Annotation {
  readonly text: string;
  readonly position: Pair;
  readonly size: Pair;
}

export interface AnnotationPlace {
  readonly kind: AnnotationKind;
  readonly index: number;
}

export const NOTE_SIZE: Pair = [168, 96];
export const NOTE_LINE_HEIGHT = 16;
export const SMALLEST_ANNOTATION: Pair = [72, 40];

// The parser does not check these keys, so an entry may be anything. One that cannot be shown is kept as it is.
function entriesOf(graph: Graph, kind: AnnotationKind): unknown[] {
  return [(graph as Partial<Record<AnnotationKind, unknown>>)[kind] ?? []].flat();
}

function withEntries<G extends Graph>(graph: G, kind: AnnotationKind, entries: unknown[]): G {
  return { ...graph, [kind]: entries.length > 0 ? entries : undefined };
}

/** As a file lists it. The canvas finds a place for a note that has no position. */
export type ListedAnnotation = Annotation & AnnotationPlace & { readonly isLoose: boolean };

/** Frames first, since they lie behind. */
export function annotationsOf(graph: Graph): ListedAnnotation[] {
  return ANNOTATION_KINDS.flatMap((kind) =>
    entriesOf(graph, kind).flatMap((entry, index) => {
      if (!isRecord(entry)) return [];
      const text = typeof entry.text === 'string' ? entry.text : '';
      const [x, y] = readNumbers(entry.position, 2) ?? [0, 0];
      const [width, height] = readNumbers(entry.size, 2) ?? sizeFor(text);
      const size: Pair = [Math.max(width, SMALLEST_ANNOTATION[0]), Math.max(height, SMALLEST_ANNOTATION[1])];
      const isLoose = kind === 'notes' && entry.position === undefined;
      return { kind, index, text, position: [x, y] as Pair, size, isLoose };
    }),
  );
}

/** As wide as a node, and tall enough for the text in the widest of the usual fonts. */
function sizeFor(text: string): Pair {
  const lines = text.slice(0, 2000).match(/\S.{0,22}(?=\s|$)|\S{23}|^$/gm) ?? [];
  return [172, 16 + lines.length * NOTE_LINE_HEIGHT];
}

export function addAnnotation<G extends Graph>(
  graph: G,
  kind: AnnotationKind,
  { text, position, size }: Annotation,
): G {
  return withEntries(graph, kind, [...entriesOf(graph, kind), { text, position, size }]);
}

export function updateAnnotation<G extends Graph>(graph: G, place: AnnotationPlace, change: Partial<Annotation>): G {
  const entries = entriesOf(graph, place.kind);
  const entry = entries[place.index];
  return isRecord(entry) ? withEntries(graph, place.kind, entries.with(place.index, { ...entry, ...change })) : graph;
}

export function removeAnnotations<G extends Graph>(graph: G, places: readonly AnnotationPlace[]): G {
  return places
    .toSorted((a, b) => b.index - a.index)
    .reduce((result, { kind, index }) => withEntries(result, kind, entriesOf(result, kind).toSpliced(index, 1)), graph);
}
