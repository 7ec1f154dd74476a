/** Of graph files. Raising it needs a migration, as docs/format.md explains. */
export const FORMAT_VERSION = 1;
