import { expect, test } from 'vitest';
import { main } from '../../../conformance/main';
import { checkFlocks } from '../../../conformance/parts/models';

async function run(args, parts) {
  const lines = [];
  const print = (line) => lines.push(line);
  return { code: await main(args, import.meta.dirname, { log: print, error: print }, parts), text: lines.join('\n') };
}

test('Vicsek and Couzin lie inside every band', async () => {
  const { code, text } = await run(['models'], new Map([['models', { needsFolder: false, check: checkFlocks }]]));
  expect(text).toContain('models: 8 of 8 passed.');
  expect(code).toBe(0);
});

test('a miss and an empty part each exit 1, and a wrong call exits 2', async () => {
  const models = (...passes) =>
    new Map([['models', { needsFolder: false, check: () => passes.map((passed) => ({ passed, report: 'a check' })) }]]);
  expect((await run([], models(true))).code).toBe(0);
  expect(await run(['.'], models(true, false))).toEqual({ code: 1, text: expect.stringContaining('1 of 2 passed') });
  expect((await run(['models'], models())).code).toBe(1);
  expect(await run(['orca'])).toEqual({ code: 1, text: expect.stringContaining('orca: 0 checked') });
  expect(await run(['modles'])).toEqual({ code: 2, text: expect.stringContaining('"modles" is neither') });
});
