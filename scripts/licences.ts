// The notices that bundled code must carry, from what each build really holds.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin, Rolldown } from 'vite';

const LICENCES = 'licences.txt';
const PACKAGE_FOLDER = /^.*\/node_modules\/(@[^/]+\/)?[^/]+/;
const NOTICE_FILE = /^(licen[cs]e|copying|notice|third.?party)/i;
const COMMENT = /\/\*[^]*?\*\/|(?:^\/\/.*\n+)+/gm;
/** Notices stand at the head of a source file. */
const HEAD_LENGTH = 8000;
/** Of data that the project's own files hold. */
const DATA_NOTICES = ['font.txt', 'epsg.txt'];
const RULE = `\n\n${'-'.repeat(78)}\n\n`;

interface Manifest {
  readonly name: string;
  readonly version: string;
  readonly license?: string;
  readonly repository?: string | { readonly url: string };
  readonly author?: string | { readonly name: string };
}

function noticeOf(folder: string): string {
  const manifest = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')) as Manifest;
  const { name, version, license, author, repository } = manifest;
  // Some licences ask that the reader is told where the source is.
  const source = typeof repository === 'string' ? repository : repository?.url;
  const heading = `${name} ${version}${source ? `\nSource: ${source}` : ''}`;
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((file) => file.isFile() && NOTICE_FILE.test(file.name))
    .map((file) => readFileSync(join(folder, file.name), 'utf8').trim());
  if (texts.length > 0) return [heading, ...texts].join('\n\n');
  // Some packages only name their licence.
  const standard = join(import.meta.dirname, 'licences', `${license}.txt`);
  if (!existsSync(standard))
    throw new Error(`${name} has no licence file. Add the text of its licence as ${standard}.`);
  const holder = (typeof author === 'string' ? author : author?.name) ?? `the authors of ${name}`;
  return `${heading}\n\nCopyright (c) ${holder}\n\n${readFileSync(standard, 'utf8').trim()}`;
}

/** A package may hold the code of others, whose notices are only in its comments. */
function noticesInside(source: string): string[] {
  if (!/\.[cm]?js$/.test(source) || !existsSync(source)) return [];
  const comments = readFileSync(source, 'utf8').slice(0, HEAD_LENGTH).replaceAll('\r', '').match(COMMENT) ?? [];
  return comments
    .filter((comment) => /copyright|\(c\) /i.test(comment) && /licen[cs]e|redistribut|permission/i.test(comment))
    .map((comment) => comment.replace(/^[ \t/*!]+|\*\/$/gm, '').trim());
}

/**
 * `write` puts the notices beside the build, or inside its page where that must stand alone. Vite builds an inlined
 * worker apart, so that build takes `collect`.
 */
export function licences(place: 'beside' | 'in the page'): { collect: () => Plugin; write: Plugin } {
  /** By the folder of each package, the notices inside its bundled files. */
  const folders = new Map<string, Set<string>>();
  const note = (bundle: Rolldown.OutputBundle): void => {
    for (const file of Object.values(bundle)) {
      const sources = file.type === 'chunk' ? file.moduleIds : file.originalFileNames;
      for (const source of sources) {
        const folder = PACKAGE_FOLDER.exec(source.replaceAll('\\', '/'))?.[0];
        if (!folder || !existsSync(join(folder, 'package.json'))) continue;
        folders.set(folder, new Set([...(folders.get(folder) ?? []), ...noticesInside(source.replace(/\?.*/, ''))]));
      }
    }
  };
  const notices = (): string => {
    const own = noticeOf(join(import.meta.dirname, '..'));
    const data = DATA_NOTICES.map((name) => readFileSync(join(import.meta.dirname, 'licences', name), 'utf8').trim());
    const bundled = [...folders].map(([folder, inside]) => [noticeOf(folder), ...inside].join('\n\n'));
    return `${[own, ...data, ...bundled.sort()].join(RULE)}\n`;
  };
  return {
    collect: () => ({ name: 'collect licences', generateBundle: (_, bundle) => note(bundle) }),
    write: {
      name: 'write licences',
      apply: 'build',
      generateBundle(_, bundle) {
        note(bundle);
        if (place === 'beside') this.emitFile({ type: 'asset', fileName: LICENCES, source: notices() });
      },
      transformIndexHtml(_, { bundle = {} }) {
        if (place === 'beside') return [{ tag: 'link', attrs: { rel: 'license', href: LICENCES }, injectTo: 'head' }];
        note(bundle);
        // With no "<" left, nothing in it can end the element.
        const children = `\n${notices().replaceAll('<', '‹').replaceAll('>', '›')}`;
        return [{ tag: 'script', attrs: { type: 'text/plain', id: 'licences' }, children, injectTo: 'body' }];
      },
    },
  };
}
