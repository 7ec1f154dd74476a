// A Plot node's values are a column of each agent's memory, whose name tells the host what to make of them.

export const SUMMARIES = ['mean', 'sum', 'smallest', 'largest'] as const;
export type Summary = (typeof SUMMARIES)[number];

export function plotMemoryName(name: string, summary: Summary): string {
  return `plot:${summary}:${name}`;
}

export function plotBehind(memoryKey: string): { name: string; summary: Summary } | undefined {
  const [, summary, name] = /^[^#]+#plot:(\w+):(.*)$/s.exec(memoryKey) ?? [];
  return name === undefined ? undefined : { name, summary: summary as Summary };
}
