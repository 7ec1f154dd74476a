import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { MIGRATIONS } from '../../../src/document/migrations';
import { FORMAT_VERSION } from '../../../src/document/version';

const VERSIONS = Array.from({ length: FORMAT_VERSION }, (_, index) => index + 1);

test('a migration leads to each version after the first', () => {
  expect(MIGRATIONS.map(({ version }) => version)).toEqual(VERSIONS.slice(1));
});

test.each(VERSIONS)('version %i has frozen samples of every stored form', (version) => {
  const forms = ['graphs-N', 'link-N.txt', 'draft-N.json', 'clipboard-N.json', 'hand-in-N.html.txt'];
  expect(readdirSync('tests/samples')).toEqual(expect.arrayContaining(forms.map((name) => name.replace('N', version))));
  const folder = `tests/samples/graphs-${version}`;
  const stated = readdirSync(folder).map((name) => JSON.parse(readFileSync(`${folder}/${name}`, 'utf8')).flockwright);
  expect(new Set(stated)).toEqual(new Set([version]));
});
