import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';

const PAGES = [
  'README.md',
  ...readdirSync('docs', { recursive: true })
    .filter((name) => name.endsWith('.md'))
    .map((name) => join('docs', name)),
];

/** A page without its fenced code, in which nothing is a link or a heading. */
const proseOf = (page) => readFileSync(page, 'utf8').replace(/^ *```.*?^ *```/gms, '');

/** The targets of its links and pictures, in Markdown or HTML, that name no scheme. */
function targetsIn(page) {
  const text = proseOf(page).replace(/`[^`\n]*`/g, '');
  return [...text.matchAll(/\]\(([^)\s]+)|\b(?:src|href)="([^"]+)"/g)]
    .map(([, markdown, html]) => decodeURI(markdown ?? html))
    .filter((target) => !/^[a-z]+:/.test(target));
}

/** As GitHub names headings: in lower case, with hyphens for spaces, no punctuation, and a number after a repeat. */
function anchorsIn(page) {
  const anchors = new Set();
  for (const [, heading] of proseOf(page).matchAll(/^#+ (.*)/gm)) {
    const name = heading
      .toLowerCase()
      .replace(/\]\([^)]*\)|[^\p{L}\p{N}_ -]/gu, '')
      .replaceAll(' ', '-');
    let anchor = name;
    for (let repeat = 1; anchors.has(anchor); repeat++) anchor = `${name}-${repeat}`;
    anchors.add(anchor);
  }
  return anchors;
}

test('every relative link, picture and anchor in the manual leads somewhere', () => {
  const anchors = new Map(PAGES.map((page) => [page, anchorsIn(page)]));
  const links = PAGES.flatMap((page) => targetsIn(page).map((target) => ({ page, target })));
  const broken = links.filter(({ page, target }) => {
    const [path, anchor] = target.split('#');
    const file = path ? join(dirname(page), path) : page;
    return !existsSync(file) || (anchor !== undefined && !anchors.get(file)?.has(anchor));
  });
  expect(links.length).toBeGreaterThan(PAGES.length);
  expect(broken.map(({ page, target }) => `${page}: ${target}`)).toEqual([]);
});
