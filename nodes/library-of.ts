import type { NodeDefinition, NodeLibrary } from '../src/sdk';

/** `files` are by their paths from this folder. A node's folder is its category. */
export function libraryOf(files: Readonly<Record<string, NodeDefinition>>): NodeLibrary {
  return new Map(
    Object.entries(files).map(([file, definition]) => [
      definition.type,
      { ...definition, category: file.split('/')[1]! },
    ]),
  );
}
