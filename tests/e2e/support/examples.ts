import { readdirSync } from 'node:fs';

/** Playing them all takes minutes, so they are listed only when `EVERY_EXAMPLE` is set. */
export const EVERY_EXAMPLE = process.env.EVERY_EXAMPLE
  ? readdirSync('graphs').flatMap((file) => /^(.+)\.json$/.exec(file)?.[1] ?? [])
  : [];
