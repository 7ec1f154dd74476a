export interface Row {
  readonly what: string;
  readonly measured: string;
  readonly target?: string;
  readonly isMet?: boolean;
}

export function milliseconds(value: number): string {
  return `${value.toFixed(value < 10 ? 2 : value < 100 ? 1 : 0)} ms`;
}

export function fasterRow(what: string, our: number, their: number, factor: number): Row {
  const measured = `${milliseconds(our)} against ${milliseconds(their)}: ${(their / our).toFixed(2)}×`;
  return { what, measured, target: `${factor}× or more`, isMet: their / our >= factor };
}

export function atMostRow(what: string, value: number, most: number, unit: string, detail = ''): Row {
  return {
    what,
    measured: `${detail}${+value.toFixed(2)}${unit}`,
    target: `at most ${most}${unit}`,
    isMet: value <= most,
  };
}

export function verdict({ isMet }: Row): string {
  return isMet === undefined ? '' : isMet ? 'met' : 'missed';
}

export function toMarkdown(machine: string, rows: readonly Row[]): string {
  const lines = rows.map((row) => `| ${row.what} | ${row.measured} | ${row.target ?? ''} | ${verdict(row)} |`);
  return [machine, '', '| what | measured | target | |', '| --- | --- | --- | --- |', ...lines].join('\n');
}
