import type { Backend } from '../ir/executor';
import { Families, firstOf } from '../ir/families';
import type { Kernel } from '../ir/kernel';
import type { Program } from '../ir/plan';
import { Mapper, widthOfRows } from './mapper';

interface Loaded {
  /** The first kernel of the family that it runs, or else its one program. */
  readonly code: Kernel | Program;
  readonly mapper: Mapper;
}

/** The mappers of one back end that were used last. */
export class Mappers {
  /** The latest is last. */
  private loaded: Loaded[] = [];

  constructor(
    private readonly backend: Backend,
    private readonly most: number,
  ) {}

  for(program: Program): Mapper {
    const { loaded } = this;
    const code = program.passes.length === 1 ? firstOf(program.passes[0]!.kernel) : program;
    const at = loaded.findLastIndex((each) => each.code === code && each.mapper.width === widthOfRows(program));
    const found = at < 0 ? { code, mapper: new Mapper(program, this.backend) } : loaded.splice(at, 1)[0]!;
    if (loaded.push(found) > this.most) loaded.shift()!.mapper.dispose();
    return found.mapper;
  }

  /** Keeps those that can run some kernels of a new plan, each of which is the first of its family. */
  keepOnly(kernels: Iterable<Kernel>): void {
    if (this.loaded.length === 0) return;
    const wanted = new Set(kernels);
    const families = new Families();
    for (const kernel of wanted) families.firstLike(kernel);
    this.loaded = this.loaded.flatMap(({ code, mapper }) => {
      const heir = wanted.size > 0 && 'body' in code ? families.firstLike(code) : undefined;
      if (heir && wanted.has(heir)) return { code: heir, mapper };
      mapper.dispose();
      return [];
    });
  }
}
