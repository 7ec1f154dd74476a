import * as portable from './portable-maths';

/** An offset along one axis, the short way round. A `period` of 0 means that the axis does not wrap. */
export function shortWay(offset: number, period: number): number {
  return period > 0 ? offset - period * Math.round(offset / period) : offset;
}

/** The same turn, from −π to π. */
export function shortTurn(angle: number): number {
  return portable.atan2(portable.sin(angle), portable.cos(angle));
}
