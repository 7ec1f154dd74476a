import { float, vec3, type Block, type Bool, type Float, type Vec3 } from '../../../src/sdk';

/** A vector on the map. Left is a quarter turn from x towards z. */
export class Planar {
  constructor(
    readonly x: Float,
    readonly z: Float,
  ) {}

  static readonly zero = new Planar(float(0), float(0));

  static of({ x, z }: Vec3): Planar {
    return new Planar(x, z);
  }

  static select(condition: Bool, whenTrue: Planar, whenFalse: Planar): Planar {
    return new Planar(condition.select(whenTrue.x, whenFalse.x), condition.select(whenTrue.z, whenFalse.z));
  }

  /** A variable of a procedure. */
  static variable(block: Block, initial: Planar): PlanarVariable {
    const x = block.variable(initial.x);
    const z = block.variable(initial.z);
    return {
      get: (at) => new Planar(at.get(x), at.get(z)),
      set(at, value) {
        at.set(x, value.x);
        at.set(z, value.z);
      },
    };
  }

  add(other: Planar): Planar {
    return new Planar(this.x.add(other.x), this.z.add(other.z));
  }
  sub(other: Planar): Planar {
    return new Planar(this.x.sub(other.x), this.z.sub(other.z));
  }
  mul(factor: Float | number): Planar {
    return new Planar(this.x.mul(factor), this.z.mul(factor));
  }
  neg(): Planar {
    return new Planar(this.x.neg(), this.z.neg());
  }
  left(): Planar {
    return new Planar(this.z.neg(), this.x);
  }
  right(): Planar {
    return new Planar(this.z, this.x.neg());
  }
  dot(other: Planar): Float {
    return this.x.mul(other.x).add(this.z.mul(other.z));
  }
  /** Positive where the other points to the left of this one. */
  cross(other: Planar): Float {
    return this.x.mul(other.z).sub(this.z.mul(other.x));
  }
  squared(): Float {
    return this.dot(this);
  }
  length(): Float {
    return this.squared().sqrt();
  }
  unit(): Planar {
    return this.mul(float(1).div(this.length()));
  }
  limit(most: Float): Planar {
    return this.mul(this.length().gt(most).select(most.div(this.length()), 1));
  }
  /** From the origin past a disc that lies here: on its left for a positive radius, and on its right for a negative one. */
  tangent(radius: Float): Planar {
    const along = this.squared().sub(radius.mul(radius)).sqrt();
    return this.mul(along).add(this.left().mul(radius)).mul(float(1).div(this.squared()));
  }
  atHeight(y: Float | number): Vec3 {
    return vec3(this.x, y, this.z);
  }
}

export interface PlanarVariable {
  get(block: Block): Planar;
  set(block: Block, value: Planar): void;
}
