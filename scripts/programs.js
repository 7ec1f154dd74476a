// Starts other programs the same way on every system. It may use only what Node itself has.

/** For cmd.exe, which would split a word at a space or at one of its signs. */
function quoted(word) {
  if (/^[\w@:./\\-]+$/.test(word)) return word;
  return `"${word.replace(/(\\*)("|$)/g, (_, slashes, quote) => slashes + slashes + quote + quote)}"`;
}

/** The three arguments for `spawn`, `execFile` and their like. */
export function callOf(program, args, options = {}, platform = process.platform) {
  if (program === 'node') return [process.execPath, args, options];
  // On Windows npm, npx and installed commands are batch files, which only a shell can start.
  if (platform === 'win32') return [[program, ...args].map(quoted).join(' '), [], { ...options, shell: true }];
  return [program, args, options];
}
