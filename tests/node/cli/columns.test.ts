import { expect, test } from 'vitest';
import { alignedLines } from '../../../src/cli/columns';

test('columns line up under long paths, loose accents and wide letters', () => {
  const path = `class.zip/Ada Lovelace_4711_assignsubmission_file_/${'long '.repeat(9)}work.json`;
  const lines = alignedLines([
    ['file', 'name', 'result'],
    [path, 'Zoe\u0308', 'passed'],
    ['a.json', '李明', 'failed'],
  ]);
  expect(lines[1]).toMatch(/^class\.zip\/Ada Lovelace.*….*work\.json {2}Zoe\u0308 {3}passed$/);
  expect([lines[0].indexOf('name'), lines[1].indexOf('Zoe')]).toEqual([62, 62]);
  expect(lines[2].slice(62)).toBe('李明  failed');
});
