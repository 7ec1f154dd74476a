import { readFileSync } from 'node:fs';

/** The fenced code of one language on a page of the manual. */
export function codeBlocksOf(page, language) {
  const text = readFileSync(new URL(`../../docs/${page}`, import.meta.url), 'utf8').replaceAll('\r\n', '\n');
  return [...text.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, 'gms'))].map(([, code]) => code);
}
