declare module 'draco3dgltf/draco_decoder_gltf_nodejs.js' {
  export default function create(settings: { wasmBinary: Uint8Array; printErr: () => void }): Promise<unknown>;
}
