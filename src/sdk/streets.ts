import type { Float } from '../ir/value';

export interface StreetField {
  readonly weight: Float;
}
