import type { Triple } from '../../document/types';
import type { Look } from '../../ir/scene';
import { Mesh, PLAIN, type Movement, type Paint, type Quad } from './mesh';

// A body is one unit long, or tall if it stands upright. Its head is towards x, its back towards y.

/** One end with its radius and its swing, and then the other. */
export type Capsule = readonly [Quad, Quad, Quad, Quad];

export interface Body {
  readonly mesh: () => Mesh;
  /** The same triangles as it stands at rest, with its feet half a length below its middle. */
  readonly perched?: { readonly mesh: () => Mesh };
  readonly isModel?: boolean;
  /** The mean of a model's own colours, for when it is too far off to be a mesh. */
  readonly paint?: Paint;
  /** What stands for it at a distance. The limb is on its right, and mirrored. */
  readonly trunk: Capsule;
  readonly limb: Capsule;
  /** How far the strokes reach from its middle. */
  readonly reach: number;
  /** How far its middle is above the ground when it stands there. */
  readonly lift: number;
  readonly gait: 'glides' | 'beats' | 'strides';
}

const STILL = PLAIN;
const dark = (amount: number): Paint => [0.2, 0.17, 0.16, amount];
const pale = (amount: number): Paint => [1, 0.98, 0.94, amount];
const SKIN: Paint = [0.85, 0.66, 0.52, 1];

function flap(height: number, delay: number): (point: Triple) => Movement {
  return ([, , z]) => {
    const out = Math.abs(z);
    return { swing: [0, out * height * (0.6 + out * 0.5), 0, out * delay], fold: [0, 0, -z * height * height * 0.45] };
  };
}

/** Swings what hangs below a joint to and fro. */
function pendulum(joint: number, amount: number): (point: Triple) => Movement {
  return ([, y]) => ({ swing: [(joint - y) * amount, 0, 0, 0], fold: [0, (joint - y) * amount * amount * 0.45, 0] });
}

/** Where a point of a bird goes as it stands: plumper, lower, and with its breast raised. */
function stood([x, y, z]: Triple): Triple {
  return [x * 0.85, y * 1.35 + Math.min(x, 0.3) * 0.42 - 0.25, z * 1.3];
}

// prettier-ignore
const WING: Record<'spread' | 'folded', [Triple, Triple][]> = {
  spread: [
    [[0.19, 0.03, 0.04], [-0.12, 0.02, 0.04]],
    [[0.25, 0.1, 0.34], [-0.06, 0.07, 0.34]],
    [[0.15, 0.1, 0.62], [-0.09, 0.08, 0.58]],
    [[-0.12, 0.06, 0.9], [-0.16, 0.06, 0.84]],
  ],
  folded: [
    [[0.2, -0.01, 0.068], [0.2, 0.06, 0.035]],
    [[0.07, -0.055, 0.115], [0.05, 0.08, 0.065]],
    [[-0.16, -0.02, 0.085], [-0.16, 0.07, 0.035]],
    [[-0.42, 0.05, 0.025], [-0.42, 0.07, 0.008]],
  ],
};

// prettier-ignore
function bird(isPerched: boolean): Mesh {
  const mesh = new Mesh();
  const tips = ([, , z]: Triple): Paint => dark(Math.abs(z) > 0.8 ? 0.95 : Math.abs(z) * 0.3);
  const horn = { paint: [0.98, 0.66, 0.16, 1] } as const;
  mesh.loft('x', 5, [
    [[0.4, 0.03, 0], 0.025], [[0.32, 0.035, 0], 0.062], [[0.22, 0.01, 0], 0.06],
    [[0.06, -0.015, 0], 0.095], [[-0.14, 0, 0], 0.065], [[-0.32, 0.01, 0], 0.012, 0.035],
  ]);
  mesh.loft('x', 3, [[[0.52, 0.015, 0], 0], [[0.39, 0.03, 0], 0.028]], horn);
  mesh.pair((side) => {
    const fan = isPerched ? 0.05 : 0.13;
    const wing = WING[isPerched ? 'folded' : 'spread'].map((rib) => rib.map(([x, y, z]): Triple => [x, y, side * z]));
    mesh.face([[-0.22, 0.02, 0], [-0.26, 0.01, side * 0.045], [-0.52, 0.02, side * fan], [-0.45, 0.02, 0]]);
    mesh.sheet(wing, { move: flap(0.62, 0.9), paint: tips });
  });
  if (isPerched) mesh.reshape(stood);
  // In flight its legs are drawn up inside it.
  return mesh.pair((side) => {
    const leg = (x: number, y: number, z: number): Triple =>
      isPerched ? [x, y, side * (0.05 + z)] : [x * 0.1, (y + 0.4) * 0.1, side * (0.05 + z) * 0.1];
    mesh.face([leg(0.02, -0.32, 0.015), leg(-0.04, -0.32, -0.015), leg(0.01, -0.5, 0)], horn);
    mesh.face([leg(-0.02, -0.485, 0), leg(0.09, -0.495, 0.03), leg(0.09, -0.495, -0.03)], horn);
  });
}

// prettier-ignore
function fish(): Mesh {
  const mesh = new Mesh();
  const move = ([x]: Triple): Movement => ({ swing: [0, 0, 0.015 + (0.4 - x) ** 2 * 0.2, (0.5 - x) * 3.2] });
  const fin = { move, paint: dark(0.25) };
  mesh.loft('x', 6, [
    [[0.5, 0, 0], 0], [[0.41, 0, 0], 0.08, 0.045], [[0.2, 0, 0], 0.145, 0.08],
    [[-0.05, 0, 0], 0.12, 0.062], [[-0.3, 0, 0], 0.035, 0.016],
  ], { move, paint: ([, y]) => (y < -0.02 ? pale(0.6) : dark(y * 2.5)) });
  mesh.face([[0.2, 0.14, 0], [0.04, 0.25, 0], [-0.05, 0.11, 0]], fin);
  return mesh.pair((side) => {
    mesh.face([[-0.3, 0, 0], [-0.3, side * 0.035, 0], [-0.53, side * 0.19, side * 0.05], [-0.43, 0, 0]], fin);
    mesh.face([[0.25, -0.04, side * 0.07], [0.08, -0.09, side * 0.2], [0.14, -0.05, side * 0.07]], fin);
    mesh.ball([0.38, 0.025, side * 0.045], [0.018, 0.018, 0.012], 4, { move, paint: dark(1) });
  });
}

// prettier-ignore
function walker(): Mesh {
  const mesh = new Mesh();
  mesh.ball([0.005, 0.425, 0], [0.066, 0.078, 0.06], 6, { paint: ([x, y]) => (y > 0.46 || x < -0.03 ? [0.22, 0.15, 0.1, 1] : SKIN) });
  mesh.loft('y', 6, [[[0, 0.36, 0], 0.02], [[0, 0.31, 0], 0.06, 0.135], [[0, 0.1, 0], 0.058, 0.095], [[0, -0.03, 0], 0.064, 0.11]]);
  return mesh.pair((side) => {
    mesh.loft('y', 4, [
      [[0, 0, side * 0.052], 0.058], [[0.012, -0.24, side * 0.055], 0.042],
      [[0, -0.46, side * 0.055], 0.028], [[0.03, -0.5, side * 0.055], 0.062, 0.03],
    ], { move: pendulum(0, side * 0.44), paint: [0.24, 0.32, 0.5, 0.9] });
    mesh.loft('y', 4, [
      [[0, 0.32, side * 0.125], 0.03], [[-0.005, 0.14, side * 0.15], 0.031],
      [[0.03, 0, side * 0.15], 0.024], [[0.035, -0.05, side * 0.15], 0],
    ], { move: pendulum(0.32, -side * 0.4), paint: ([, y]) => (y < 0.05 ? SKIN : PLAIN) });
  });
}

// prettier-ignore
function arrow(): Mesh {
  const mesh = new Mesh();
  return mesh.pair((side) => {
    for (const ridge of [0.12, -0.08]) mesh.face([[0.5, 0, 0], [-0.5, 0, side * 0.34], [-0.26, ridge, 0]]);
    mesh.face([[-0.26, 0.12, 0], [-0.5, 0, side * 0.34], [-0.26, -0.08, 0]]);
  });
}

// prettier-ignore
function butterfly(): Mesh {
  const mesh = new Mesh();
  const wing = { move: flap(0.95, 0.3), paint: ([x, , z]: Triple) => dark(Math.hypot(x, z) > 0.7 ? 0.85 : 0) };
  mesh.ball([0, 0, 0], [0.3, 0.045, 0.045], 6, { paint: dark(1) });
  return mesh.pair((side) => {
    const spread = (...outline: [number, number][]): Triple[] => outline.map(([x, z]) => [x, z * 0.22, side * z]);
    mesh.face(spread([0.08, 0.02], [0.36, 0.26], [0.44, 0.52], [0.2, 0.58], [-0.02, 0.46]), wing);
    mesh.face(spread([0.44, 0.52], [0.47, 0.7], [0.24, 0.7], [0.2, 0.58]), wing);
    mesh.face(spread([0.02, 0.02], [-0.04, 0.44], [-0.24, 0.52], [-0.44, 0.36], [-0.38, 0.12]), wing);
    mesh.face([[0.26, 0.02, 0], [0.5, 0.12, side * 0.12], [0.48, 0.12, side * 0.14]], { paint: dark(1) });
  });
}

// prettier-ignore
function sheep(): Mesh {
  const mesh = new Mesh();
  const nod = { move: (): Movement => ({ swing: [0, 0.012, 0, 1] }), paint: dark(0.92) };
  mesh.loft('x', 7, [
    [[0.33, 0.1, 0], 0], [[0.28, 0.08, 0], 0.16], [[0.1, 0.06, 0], 0.235],
    [[-0.24, 0.06, 0], 0.24], [[-0.42, 0.08, 0], 0.16], [[-0.46, 0.09, 0], 0],
  ]);
  mesh.ball([-0.47, 0.1, 0], [0.045, 0.07, 0.04], 4);
  mesh.loft('x', 5, [[[0.26, 0.24, 0], 0], [[0.34, 0.24, 0], 0.092, 0.078], [[0.52, 0.16, 0], 0.045], [[0.53, 0.155, 0], 0]], nod);
  return mesh.pair((side) => {
    mesh.face([[0.35, 0.29, side * 0.05], [0.31, 0.25, side * 0.19], [0.31, 0.23, side * 0.05]], nod);
    for (const [x, beat] of [[0.16, 1], [-0.28, -1]] as const) {
      mesh.loft('y', 4, [[[x, -0.08, side * 0.11], 0.045], [[x, -0.4, side * 0.11], 0.028]],
        { move: pendulum(-0.05, side * beat * 0.45), paint: dark(0.92) });
    }
  });
}

// prettier-ignore
function insect(): Mesh {
  const mesh = new Mesh();
  mesh.ball([0.39, 0, 0], [0.1, 0.09, 0.1], 5, { paint: dark(0.9) });
  mesh.ball([0.17, 0.01, 0], [0.16, 0.12, 0.12], 5, { paint: dark(0.45) });
  const bands = [[0.04, 0.05], [-0.08, 0.14], [-0.18, 0.16], [-0.28, 0.145], [-0.38, 0.1], [-0.5, 0]] as const;
  bands.slice(1).forEach(([x, radius], band) => {
    const [before, wide] = bands[band]!;
    mesh.loft('x', 6, [[[before, before * 0.15, 0], wide], [[x, x * 0.15, 0], radius]], { paint: dark(band % 2 ? 0.9 : 0) });
  });
  return mesh.pair((side) => {
    mesh.face([[0.2, 0.11, side * 0.04], [0.14, 0.17, side * 0.4], [-0.04, 0.19, side * 0.56], [-0.1, 0.16, side * 0.32]],
      { move: flap(0.7, 0), paint: [0.86, 0.93, 1, 0.9] });
    for (const leg of [-1, 0, 1]) {
      const x = 0.17 + leg * 0.07;
      mesh.face([[x + 0.02, -0.04, side * 0.06], [x + leg * 0.16, -0.22, side * 0.28], [x - 0.02, -0.08, side * 0.06]],
        { move: ([, y]) => ({ swing: [y * side * (leg === 0 ? 0.35 : -0.35), 0, 0, 0] }), paint: dark(1) });
    }
  });
}

// prettier-ignore
export const BODY_SHAPES: Readonly<Record<Look['body'], Body>> = {
  bird: {
    mesh: () => bird(false), perched: { mesh: () => bird(true) }, reach: 0.95, lift: 0.4, gait: 'glides',
    trunk: [[0.32, 0, 0, 0.085], STILL, [-0.45, 0, 0, 0.05], STILL],
    limb: [[0.12, 0.02, 0.05, 0.12], STILL, [-0.06, 0.1, 0.76, 0.03], [0, 0.52, 0, 0.7]],
  },
  fish: {
    mesh: fish, reach: 0.6, lift: 0.2, gait: 'beats',
    trunk: [[0.3, 0, 0, 0.125], [0, 0, 0.02, 0.6], [-0.28, 0, 0, 0.04], [0, 0, 0.1, 2.5]],
    limb: [[-0.28, 0, 0, 0.03], [0, 0, 0.1, 2.5], [-0.5, 0, 0.1, 0.025], [0, 0, 0.18, 3.2]],
  },
  walker: {
    mesh: walker, reach: 0.6, lift: 0.5, gait: 'strides',
    trunk: [[0, 0.42, 0, 0.085], STILL, [0, 0.08, 0, 0.13], STILL],
    limb: [[0, 0, 0.06, 0.065], STILL, [0, -0.46, 0.07, 0.04], [0.22, 0, 0, 0]],
  },
  arrow: {
    mesh: arrow, reach: 0.62, lift: 0.12, gait: 'beats',
    trunk: [[0.46, 0, 0, 0.02], STILL, [-0.16, 0, 0, 0.14], STILL],
    limb: [[0.1, 0, 0.04, 0.09], STILL, [-0.46, 0, 0.3, 0.025], STILL],
  },
  butterfly: {
    mesh: butterfly, reach: 0.85, lift: 0.5, gait: 'beats',
    trunk: [[0.3, 0, 0, 0.04], STILL, [-0.3, 0, 0, 0.04], STILL],
    limb: [[-0.16, 0.05, 0.2, 0.17], [0, 0.15, 0, 0], [0.18, 0.1, 0.38, 0.22], [0, 0.42, 0, 0.2]],
  },
  sheep: {
    mesh: sheep, reach: 0.62, lift: 0.4, gait: 'strides',
    trunk: [[0.26, 0.1, 0, 0.19], STILL, [-0.22, 0.06, 0, 0.24], STILL],
    limb: [[0, -0.1, 0.1, 0.06], STILL, [0, -0.37, 0.11, 0.035], [0.2, 0, 0, 0]],
  },
  insect: {
    mesh: insect, reach: 0.68, lift: 0.22, gait: 'beats',
    trunk: [[0.38, 0, 0, 0.09], STILL, [-0.28, 0, 0, 0.16], STILL],
    limb: [[0.16, 0.1, 0.05, 0.04], STILL, [-0.02, 0.17, 0.44, 0.08], [0, 0.28, 0, 0]],
  },
  ball: {
    mesh: () => new Mesh().ball([0, 0, 0], [0.5, 0.5, 0.5], 10), reach: 0.55, lift: 0.5, gait: 'beats',
    trunk: [[0.02, 0, 0, 0.48], STILL, [-0.02, 0, 0, 0.48], STILL],
    limb: [[0.1, 0, 0, 0.02], STILL, [-0.1, 0, 0, 0.02], STILL],
  },
};

/** The left limb of a body. Legs take turns, while wings and tails move together. */
export function mirroredLimb({ limb: [root, rootSwing, tip, tipSwing] }: Body): Capsule {
  const across = ([x, y, z, radius]: Quad): Quad => [x, y, -z, radius];
  const inTurn = ([x, y, z, delay]: Quad): Quad => [-x, y, z, delay];
  return [across(root), inTurn(rootSwing), across(tip), inTurn(tipSwing)];
}

/** How far a perched body is raised, in lengths and on top of any `lift`, so that its feet are on the ground. */
export function perchLiftOf({ grounded, overTerrain, footing }: Look, { lift }: Body): number {
  if (grounded) return 0.5 - lift;
  return 0.5 - (footing ?? (overTerrain ? 0.5 : 0));
}
