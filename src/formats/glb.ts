/** The words that open a binary glTF file, and name its two chunks. */
export const GLB = { magic: 0x46546c67, json: 0x4e4f534a, binary: 0x004e4942 } as const;
