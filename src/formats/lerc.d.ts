declare module 'lerc' {
  interface Block {
    readonly pixels: (Uint8Array<ArrayBuffer> | Float32Array<ArrayBuffer>)[];
    /** 1 for each cell that has data. */
    readonly mask?: Uint8Array | null;
  }
  const lerc: { decode(block: ArrayBuffer, options: { returnPixelInterleavedDims: boolean }): Block };
  export default lerc;
}
