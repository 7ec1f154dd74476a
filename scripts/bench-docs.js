// Puts the benchmark's results into the manual: all of them into docs/benchmark.md, and the headline ones into the README.
import { readFileSync, writeFileSync } from 'node:fs';

const OPEN = '<!-- npm run bench -->';
const CLOSE = '<!-- end -->';
/** The start of a row of the benchmark, and what the README calls its rival. */
const HEADLINES = [
  [
    'One thread against a hand-written typed-array grid loop',
    'a hand-written JavaScript grid, with 65,536 boids on one thread',
  ],
  ['CPU against Yuka', 'the Yuka library, with 4,096 boids on one thread'],
  ['GPU against a hand-written grid', 'a hand-written WebGL2 grid, with 65,536 boids on software GL'],
  ["ORCA on the CPU against recast-navigation's crowd", "recast-navigation's crowd, with 10,000 walkers on one thread"],
];
const NATIVE = ['One thread against native four-wide C', 'hand-written C with SIMD, with 65,536 boids on one thread'];

/** @param {string} report The benchmark's table, in Markdown. */
export function headlinesOf(report) {
  const ratioOf = (start) => {
    const row = report.split('\n').find((line) => line.startsWith(`| ${start}`));
    if (!row) throw new Error(`The benchmark has no row that starts "${start}".`);
    return Number(/: ([\d.]+)×/.exec(row)[1]).toFixed(1);
  };
  return [
    '| compared with | a graph runs |',
    '| --- | --- |',
    ...HEADLINES.map(([start, rival]) => `| ${rival} | ${ratioOf(start)} times as fast |`),
    `| ${NATIVE[1]} | ${ratioOf(NATIVE[0])} times as long |`,
  ].join('\n');
}

function replaceFigures(path, figures) {
  const text = readFileSync(path, 'utf8');
  writeFileSync(
    path,
    `${text.slice(0, text.indexOf(OPEN))}${OPEN}\n\n${figures}\n\n${text.slice(text.indexOf(CLOSE))}`,
  );
}

export function writeFigures(report) {
  replaceFigures('docs/benchmark.md', report);
  replaceFigures('README.md', headlinesOf(report));
}
