import { widthOf } from '../ir/columns';
import type { ValueType } from '../ir/operations';
import type { FieldProgram, Origin, Pass, Population, Program, Uniform, UniformSource } from '../ir/plan';
import type { Value } from '../ir/value';
import type { FlatNode } from './expand';
import type { Parts } from './parts';
import type { ValueNotes } from './value-notes';

/** Numbers the nodes that a plan mentions. */
export class Origins {
  readonly list: Origin[] = [];
  /** The keys of the parameters that some kernel reads. */
  readonly parameters = new Set<string>();
  private readonly asked: ValueNotes;
  private readonly indices = new Map<FlatNode, number>();
  private last: { readonly node: FlatNode | undefined; readonly index: number } = { node: undefined, index: -1 };

  constructor(private readonly parts: Parts) {
    this.asked = parts.newNotes();
  }

  /** Whether it has been asked about, and so is part of some kernel. */
  has(value: Value): boolean {
    return this.asked.has(value);
  }

  ofNode(node: FlatNode): number {
    if (!this.indices.has(node)) {
      const { path, label, primitive } = node;
      this.indices.set(node, this.list.push({ path, label, ...(primitive?.adapt && { hasOwnPorts: true }) }) - 1);
    }
    return this.indices.get(node)!;
  }

  ofValue(value: Value): number {
    const { source } = value;
    if (source.kind === 'uniform' && source.uniform.kind === 'parameter') this.parameters.add(source.uniform.key);
    this.asked.set(value, 0);
    const node = this.parts.makerOf(value);
    if (node !== this.last.node) this.last = { node, index: node ? this.ofNode(node) : -1 };
    return this.last.index;
  }
}

/** Gives each uniform that a program's kernels read a slot. */
export class UniformLayout {
  private readonly uniforms: Uniform[] = [];
  /** By kind and then by key, since a joined key would have to be hashed anew each time. */
  private readonly offsets: { [Kind in UniformSource['kind']]?: Map<string, number> } = {};
  private words = 0;

  offsetOf(source: UniformSource, type: ValueType, origin: number): number {
    const offsets = (this.offsets[source.kind] ??= new Map<string, number>());
    let offset = offsets.get(source.key);
    if (offset === undefined) {
      offset = type === 'vec3' ? roundUpToFour(this.words) : this.words;
      this.words = offset + widthOf(type);
      offsets.set(source.key, offset);
      this.uniforms.push({ source, type, offset, origin });
    }
    return offset;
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
      uniforms: [...this.uniforms],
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
