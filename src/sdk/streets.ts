import type { Triple } from '../document/types';
import type { Deferred, JobResult } from './resources';

/** One of the fields whose sum gives a city's streets their directions. It fades with the distance over `reach`. */
export type StreetBasis = { readonly reach: number; readonly weight: number } & (
  | { readonly kind: 'grid'; readonly centre: Triple; /** As a solid's. */ readonly yaw: number }
  | { readonly kind: 'radial'; readonly centre: Triple }
  | { readonly kind: 'line'; readonly line: JobResult & { readonly points: readonly Triple[] } }
);

export type StreetField = Deferred<StreetBasis>;
