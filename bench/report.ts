export interface Row {
  readonly what: string;
  readonly measured: string;
  readonly target?: string;
  readonly isMet?: boolean;
}

export function milliseconds(value: number): string {
  return `${value.toFixed(value < 1 ? 3 : value < 10 ? 2 : value < 100 ? 1 : 0)} ms`;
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

export function markdownRow(row: Row): string {
  return `| ${row.what} | ${row.measured} | ${row.target ?? ''} | ${verdict(row)} |`;
}

export function toMarkdown(machine: string, rows: readonly Row[]): string {
  return [machine, '', '| what | measured | target | |', '| --- | --- | --- | --- |', ...rows.map(markdownRow)].join(
    '\n',
  );
}
