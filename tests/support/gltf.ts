import { Document, NodeIO } from '@gltf-transform/core';

/** A dart 4 long and 1 tall that points along z, as glTF models should, with a tall fin at its tail. */
export const DART = [0, 0, 3, -1, 0, -1, 1, 0, -1, 0, 0, 0, 0, 1, -1, 0, 0, -1];

export function modelWith(positions = DART) {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, array) => document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const primitive = document.createPrimitive().setAttribute('POSITION', accessor('VEC3', Float32Array.from(positions)));
  const part = document.createNode().setMesh(document.createMesh().addPrimitive(primitive));
  const scene = document.createScene().addChild(part);
  return { document, accessor, primitive, part, scene };
}

export const glbOf = ({ document }) => new NodeIO().writeBinary(document);

/** The JSON of a .gltf file, with its buffer in a data URI. */
export async function gltfOf({ document }) {
  const { json, resources } = await new NodeIO().writeJSON(document);
  for (const buffer of json.buffers)
    buffer.uri = `data:application/octet-stream;base64,${Buffer.from(resources[buffer.uri]).toString('base64')}`;
  return json;
}
