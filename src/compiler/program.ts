import { widthOf } from '../ir/columns';
import type { ValueType } from '../ir/operations';
import type { FieldProgram, Origin, Pass, Population, Program, Uniform, UniformSource } from '../ir/plan';
import type { Value } from '../ir/value';
import type { FlatNode } from './expand';
import type { Parts } from './parts';

/** Numbers the nodes that a plan mentions. */
export class Origins {
  readonly list: Origin[] = [];
  /** Every value that has been asked about, and so is part of some kernel. */
  readonly values = new Set<Value>();
  private readonly indices = new Map<FlatNode, number>();

  constructor(private readonly parts: Parts) {}

  ofNode(node: FlatNode): number {
    if (!this.indices.has(node)) {
      const { path, label, primitive } = node;
      this.indices.set(node, this.list.push({ path, label, ...(primitive?.adapt && { hasOwnPorts: true }) }) - 1);
    }
    return this.indices.get(node)!;
  }

  ofValue(value: Value): number {
    this.values.add(value);
    const node = this.parts.makers.get(value);
    return node ? this.ofNode(node) : -1;
  }
}

/** Gives each uniform that a program's kernels read a slot. */
export class UniformLayout {
  private readonly uniforms = new Map<string, Uniform>();
  private words = 0;

  offsetOf(source: UniformSource, type: ValueType, origin: number): number {
    const key = `${source.kind} ${source.key}`;
    if (!this.uniforms.has(key)) {
      const offset = type === 'vec3' ? roundUpToFour(this.words) : this.words;
      this.words = offset + widthOf(type);
      this.uniforms.set(key, { source, type, offset, origin });
    }
    return this.uniforms.get(key)!.offset;
  }

  program(
    populations: readonly Population[],
    passes: readonly Pass[],
    space?: Pick<Program, 'flat' | 'wraps'>,
    fields: readonly FieldProgram[] = [],
  ): Program {
    return {
      populations,
      passes,
      fields,
      uniforms: [...this.uniforms.values()],
      uniformWords: Math.max(4, roundUpToFour(this.words)),
      flat: space?.flat ?? false,
      wraps: space?.wraps ?? [false, false, false],
    };
  }
}

function roundUpToFour(count: number): number {
  return Math.ceil(count / 4) * 4;
}

/** Packs values into columns, so that no vector straddles two texels. */
export class ColumnLayout {
  constructor(private next = 0) {}

  place(type: ValueType): number {
    if ((this.next % 4) + widthOf(type) > 4) this.next = roundUpToFour(this.next);
    this.next += widthOf(type);
    return this.next - widthOf(type);
  }

  get width(): number {
    return Math.max(4, roundUpToFour(this.next));
  }
}
