import type { Program, Template } from '../ir/plan';
import { Value, type Bool } from '../ir/value';
import { postOrder } from '../ir/walk';
import { Job, Literal } from '../sdk/resources';
import type { Write } from './lower';
import { lowerMap, UNBOUND, type PlanTools } from './map';
import { ColumnLayout } from './program';

/** Turns what nodes describe for the host into plain data, and gathers the constants in it into one program. */
export class Templates {
  /** The keys of the literals that some template holds. */
  readonly literals = new Set<string>();
  private readonly layout = new ColumnLayout();
  private readonly columns = new Map<Value, number>();
  private readonly readsTable = new Map<Value, boolean>();

  constructor(private readonly tools: PlanTools) {}

  /** Constants are worked out before any job runs, so they cannot read what a job bakes. */
  accepts(root: Value): boolean {
    if (root.varies !== 0) return false;
    if (root.args.length === 0) return !isOfTable(root);
    const { readsTable } = this;
    postOrder(
      [root],
      (value) => (readsTable.has(value) ? [] : value.args),
      (value) => {
        if (!readsTable.has(value))
          readsTable.set(value, isOfTable(value) || value.args.some((arg) => readsTable.get(arg)));
      },
    );
    return !readsTable.get(root);
  }

  of(item: unknown): Template {
    if (item instanceof Literal) {
      this.literals.add(item.key);
      return { kind: 'literal', key: item.key };
    }
    if (item instanceof Job) return { kind: 'job', key: item.key };
    if (item instanceof Value) return this.constant(item as Value);
    if (Array.isArray(item)) return { kind: 'list', items: item.map((entry) => this.of(entry)) };
    if (typeof item !== 'object' || item === null) return { kind: 'plain', value: item };
    return {
      kind: 'record',
      fields: Object.fromEntries(Object.entries(item).map(([key, entry]) => [key, this.of(entry)])),
    };
  }

  /** The constants that some template holds. */
  values(): Set<Value> {
    return new Set(this.columns.keys());
  }

  program(): Program {
    const writes = [...this.columns].map(([value, column]): Write => [
      column,
      value.type === 'bool' || value.type === 'int' ? (value as Bool).toFloat() : value,
    ]);
    return lowerMap(writes, this.layout.width, UNBOUND, this.tools);
  }

  private constant(value: Value): Template {
    if (!this.accepts(value)) {
      this.tools.parts.failAt(value, 'wrong-rate', 'This value is wired to an input that needs a plain constant.');
    }
    if (!this.columns.has(value)) this.columns.set(value, this.layout.place(value.type));
    return { kind: 'constant', column: this.columns.get(value)!, type: value.type };
  }
}

function isOfTable({ source }: Value): boolean {
  return source.kind === 'uniform' && source.uniform.kind.startsWith('table');
}
