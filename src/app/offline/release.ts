/** One build of the site. Paths are from index.html. */
export interface Release {
  readonly version: string;
  /** The script that index.html loads. Its name's hash covers every other script. */
  readonly entry: string;
  /** What is stored at once. */
  readonly files: readonly string[];
  /** What is stored once it has been used, by a name that lasts between releases. Loading a part's first file uses it. */
  readonly parts: Readonly<Record<string, readonly string[]>>;
}

/** What a page asks of the service worker. To `everything` it answers on the message's port, with whether it has all. */
export type Errand = 'drop what no tab uses' | 'everything' | { readonly loaded: readonly string[] };
