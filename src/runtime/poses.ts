import { LEAST_TINT, styleIn } from '../ir/style';
import { readPoses, type Poses as PackedPoses } from '../simulation/poses';
import type { Simulation } from '../simulation/simulation';

export interface Poses extends PackedPoses {
  /** Where an Individuals node makes agents differ: red, green and blue from 0 to 1, then a factor on the size. */
  readonly styles?: Float32Array;
}

/** A tint column holds whatever was wired to it, or a packed colour and size. A game gets them apart. */
export function posesOf(simulation: Simulation, index: number): Poses {
  const poses = readPoses(simulation, index);
  const { tints } = poses;
  const styles = tints.some((tint) => tint < LEAST_TINT) ? new Float32Array(tints.length * 4) : undefined;
  for (let agent = 0; agent < tints.length; agent++) {
    const style = styles && styleIn(tints[agent]!);
    if (style) styles.set([...style.colour, style.scale], agent * 4);
    tints[agent] = Math.min(Math.max(tints[agent]!, 0), 1);
  }
  return styles ? { ...poses, styles } : poses;
}
