import { basename, extname } from 'node:path';
import type { Rolldown } from 'vite';

const MEDIA_TYPES: Readonly<Record<string, string>> = { '.svg': 'image/svg+xml', '.webp': 'image/webp' };

/** The editor's page with its styles, its pictures and the named chunks inside it. */
export function singleFile(
  html: string,
  loader: string,
  start: string,
  names: readonly string[],
  chunks: ReadonlyMap<string, Rolldown.OutputChunk>,
  assets: readonly Rolldown.OutputAsset[],
): string {
  const code = names.map((name) => chunks.get(name)!.code).join('\n');
  const contents = new Map(assets.map(({ fileName, source }) => [basename(fileName), Buffer.from(source)]));
  const address = (name: string): string =>
    `data:${MEDIA_TYPES[extname(name)] ?? 'application/octet-stream'};base64,${contents.get(name)!.toString('base64')}`;
  const used = [...contents.keys()].filter((name) => !name.endsWith('.html') && code.includes(name));
  const script = [
    // The page keeps its own text from before the app changes it, in order to export graphs.
    `{${loader};installChunks("",${JSON.stringify(Object.fromEntries(used.map((name) => [name, address(name)])))})}`,
    'flockwrightChunks.page="<!doctype html>\\n"+document.documentElement.outerHTML;',
    code,
    start,
  ].join('\n');
  return html
    .replace(
      /<link rel="stylesheet"[^>]*?([^"/]+\.css)">/g,
      (_, name: string) => `<style>${contents.get(name)!.toString()}</style>`,
    )
    .replace(/"\.\/assets\/([^"]+)"/g, (_, name: string) => `"${address(name)}"`)
    .replace('</body>', () => `<script>${script.replace(/<(?=\/script|!--)/gi, '\\x3C')}</script></body>`);
}
