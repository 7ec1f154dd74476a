/** One build of the site. Paths are from index.html. */
export interface Release {
  readonly version: string;
  /** The script that index.html loads. Its name's hash covers every other script. */
  readonly entry: string;
  /** All that the editor may load. */
  readonly files: readonly string[];
}
