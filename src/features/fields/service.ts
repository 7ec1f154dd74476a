import type { FieldValues } from '../../formats/field';
import { valuesIn } from '../../ir/cells';
import type { Legend } from '../../worker/field-display';
import type { Service, ServiceHost } from '../../worker/service';

declare module '../../worker/service' {
  interface Services {
    fields: typeof FieldsService;
  }
}

/** Sends the legends of the fields that are drawn whenever they change, and gives the page a field's values. */
export default class FieldsService implements Service {
  private sent = '';

  constructor(private readonly host: ServiceHost<readonly Legend[]>) {}

  /** Has the legends sent again. */
  watch(): void {
    this.sent = '';
    this.host.redraw();
  }

  names(): string[] {
    return this.host.simulation?.fields.map(({ name }) => name) ?? [];
  }

  async read(name: string): Promise<(FieldValues & { readonly time: number }) | undefined> {
    const { simulation } = this.host;
    const index = this.names().indexOf(name);
    if (!simulation || index < 0) return undefined;
    const { size } = simulation.settings.world;
    const { time } = simulation;
    const cells = await simulation.cellsLater(index);
    return { columns: cells.columns, rows: cells.rows, size, values: valuesIn(cells), time };
  }

  drawn(): void {
    const { legends } = this.host.composer.fields;
    const text = JSON.stringify(legends);
    if (text !== this.sent) this.host.send(legends);
    this.sent = text;
  }
}
