import { formatCount } from '../document/limits';
import { quote } from '../document/problems';
import { histogramRows, type Histogram } from '../simulation/measures/histograms';

const LONGEST_BAR = 40;

/** A heading, and then a line with a bar for each bin. */
export function histogramLines(species: string, histogram: Histogram): string[] {
  const { name, mean } = histogram;
  if (Number.isNaN(mean)) return [`  ${species}: ${quote(name)} has no agents to count`];
  const bins = histogramRows(histogram).map((row) => {
    const [, low, high, count] = row as [string, number, number, number];
    const [from, to] = [low, high].map((edge) => +edge.toPrecision(7));
    return {
      count,
      label: Number.isNaN(low) ? `below ${to}` : Number.isNaN(high) ? `above ${from}` : `${from} to ${to}`,
    };
  });
  const most = Math.max(...bins.map(({ count }) => count));
  const width = Math.max(...bins.map(({ label }) => label.length));
  const line = ({ label, count }: (typeof bins)[number]): string => {
    const bar = '#'.repeat(Math.ceil((count / most) * LONGEST_BAR));
    return `    ${label.padStart(width)}  ${formatCount(count).padStart(formatCount(most).length)} ${bar}`.trimEnd();
  };
  return [`  ${species}: ${quote(name)}, mean ${+mean.toPrecision(6)}`, ...bins.map(line)];
}
