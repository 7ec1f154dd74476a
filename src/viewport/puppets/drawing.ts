// All that is fetched on demand to draw clips.
export { GlPuppets } from './gl-puppets';
export { decodeTextures } from './textures';
