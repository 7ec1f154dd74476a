/** The single file's text, for exporting graphs. index.html runs this first, before the app has changed the page. */
export const ownPage =
  import.meta.env.MODE === 'single-file' ? `<!doctype html>\n${document.documentElement.outerHTML}` : undefined;
