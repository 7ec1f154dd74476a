// Stops, with a plain message, on a Node that cannot build the project. It must itself run on old ones.
const [major, minor] = process.versions.node.split('.').map(Number);
// On any other, npm skips the binary of Vite's bundler without a word.
const canBuild = (major === 20 && minor >= 19) || (major === 22 && minor >= 12) || major > 22;
if (!canBuild) {
  console.error(
    `Flockwright needs Node 22.12 or later, or Node 20 from 20.19. This is Node ${process.versions.node}. ` +
      'Install a newer one from https://nodejs.org, and try again.',
  );
  process.exit(1);
}
