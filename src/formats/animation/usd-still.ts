import { linearFromSrgb } from '../colour';
import type { StillInstance, StillMesh } from '../gltf-still';
import type { TextStream } from './text-stream';
import { primName, ROOT, vectors, writeExtent } from './usd-text';

/** Linear, for a mesh with no colours of its own. */
const PLAIN = { ground: [0.2, 0.3, 0.1], water: [0.04, 0.2, 0.33], prop: [0.5, 0.5, 0.5] } as const;

/** The ground and its water as meshes, and a PointInstancer for each kind of thing that stands on it. */
export async function writeStillMeshes(
  out: TextStream,
  meshes: readonly StillMesh[],
  taken: Set<string>,
): Promise<void> {
  for (const mesh of meshes) {
    const { positions, indices, instances } = mesh;
    if (positions.length === 0 || indices?.length === 0 || instances?.length === 0) continue;
    const name = primName(mesh.name, taken);
    if (instances) {
      writeInstancer(out, name, instances);
      writeMesh(out, 'Shape', mesh, ' '.repeat(8)).text('    }\n');
    } else writeMesh(out, name, mesh, ' '.repeat(4));
    await out.flush();
  }
}

/** Leaves it open, for its prototype. */
function writeInstancer(out: TextStream, name: string, instances: readonly StillInstance[]): void {
  const turns = instances.map(({ yaw }) => `(${Math.cos(yaw / 2).toFixed(4)},0,${Math.sin(yaw / 2).toFixed(4)},0)`);
  const places = instances.flatMap(({ position }) => position);
  const scales = instances.flatMap(({ scale }) => scale);
  out.text(`\n    def PointInstancer "${name}"\n    {\n        rel prototypes = <${ROOT}/${name}/Shape>\n`);
  out.text(`        int[] protoIndices = [${instances.map(() => 0).join()}]\n`);
  out.text(`        quath[] orientations = [${turns.join()}]\n`);
  vectors(out.text('        point3f[] positions = ['), places, 4).text(']\n');
  vectors(out.text('        float3[] scales = ['), scales, 4).text(']\n');
}

function writeMesh(out: TextStream, name: string, mesh: StillMesh, indent: string): TextStream {
  const { positions, normals, colours, finish } = mesh;
  const indices = mesh.indices ?? new Uint32Array(positions.length / 3).map((_, corner) => corner);
  const paint = colours && positions.map((_, at) => linearFromSrgb(colours[Math.floor(at / 3) * 4 + (at % 3)]! / 255));
  const line = (text: string): TextStream => out.text(`${indent}    ${text}`);
  out.text(`\n${indent}def Mesh "${name}" (prepend apiSchemas = ["MaterialBindingAPI"])\n${indent}{\n`);
  line(`rel material:binding = <${ROOT}/Paint>\n`);
  line('uniform token subdivisionScheme = "none"\n');
  if (finish === 'prop') line('uniform bool doubleSided = 1\n');
  writeExtent(line('float3[] extent = ['), positions, 3, () => 0);
  out.text(']\n');
  line(`int[] faceVertexCounts = [${new Uint8Array(indices.length / 3).fill(3).join()}]\n`);
  line('int[] faceVertexIndices = [').numbers(indices, 0, indices.length, ',').text(']\n');
  vectors(line('point3f[] points = ['), positions, 5).text(']\n');
  if (normals) vectors(line('normal3f[] normals = ['), normals, 3).text('] (interpolation = "vertex")\n');
  vectors(line('color3f[] primvars:displayColor = ['), paint ?? PLAIN[finish], 4);
  return out.text(`] (interpolation = "${paint ? 'vertex' : 'constant'}")\n${indent}}\n`);
}
