import type { MeshMaterial, MeshPart, MeshScene } from '../../document/mesh-scene';
import { pictureHeader } from '../../document/picture-header';
import type { Sink } from '../animation/shot';
import type { TextStream } from '../animation/text-stream';
import { primName, ROOT, usdString, vectors, writeExtent } from '../animation/usd-text';
import { linearColours, matricesOf, unitNormals, type PlacedScene } from './placed-scene';

type SaveTexture = NonNullable<Sink['saveTexture']>;

const INDENT = ' '.repeat(12);

/** An Xform for each scene. With no `saveTexture`, textures are left out. */
export async function writeScenes(
  out: TextStream,
  scenes: readonly PlacedScene[],
  taken: Set<string>,
  saveTexture: SaveTexture | undefined,
): Promise<void> {
  const saved = new Map<MeshScene, string[]>();
  for (const { name, scene, ...placement } of scenes) {
    const prim = primName(name, taken);
    if (!saved.has(scene)) saved.set(scene, saveTexture ? await saveTextures(scene, prim, saveTexture) : []);
    out.text(`\n    def Xform "${prim}" (\n        displayName = ${usdString(name)}\n    )\n    {\n`);
    const path = `${ROOT}/${prim}`;
    scene.materials.forEach((material, index) =>
      writeMaterial(out, path, `Material${index + 1}`, material, saved.get(scene)![material.picture ?? -1]),
    );
    for (const [index, part] of scene.parts.entries()) {
      const first = `Part${index + 1}`;
      for (const [copy, matrix] of matricesOf(part, placement).entries()) {
        const title = copy === 0 ? first : `${first}_${copy + 1}`;
        const source = copy === 0 ? 'apiSchemas = ["MaterialBindingAPI"]' : `references = <${path}/${first}>`;
        const rows = [0, 4, 8, 12].map((at) => `(${matrix.slice(at, at + 4).join()})`);
        out.text(`\n        def Mesh "${title}" (\n${INDENT}prepend ${source}\n        )\n        {\n`);
        out.text(`${INDENT}matrix4d xformOp:transform = (${rows.join()})\n`);
        if (copy === 0) writePart(out, part, scene.materials[part.material]!, `${path}/Material${part.material + 1}`);
        out.text('        }\n');
        if (out.isFull) await out.flush();
      }
    }
    out.text('    }\n');
  }
}

async function saveTextures({ pictures }: MeshScene, prim: string, save: SaveTexture): Promise<string[]> {
  const paths: string[] = [];
  for (const [index, bytes] of pictures.entries()) {
    const extension = pictureHeader(bytes)!.type.replace('image/', '').replace('jpeg', 'jpg');
    paths.push(await save(`${prim}-${index + 1}.${extension}`, bytes));
  }
  return paths;
}

function writePart(out: TextStream, part: MeshPart, { colour }: MeshMaterial, material: string): void {
  const { positions, indices, normals, uvs, colours } = part;
  const line = (text: string): TextStream => out.text(INDENT + text);
  const perVertex = '] (interpolation = "vertex")\n';
  line('uniform token[] xformOpOrder = ["xformOp:transform"]\n');
  line(`rel material:binding = <${material}>\n`);
  line('uniform token subdivisionScheme = "none"\n');
  line('uniform bool doubleSided = 1\n');
  writeExtent(line('float3[] extent = ['), positions, 3, () => 0);
  out.text(']\n');
  line(`int[] faceVertexCounts = [${new Uint8Array(indices.length / 3).fill(3).join()}]\n`);
  line('int[] faceVertexIndices = [').numbers(indices, 0, indices.length, ',').text(']\n');
  vectors(line('point3f[] points = ['), positions).text(']\n');
  if (normals) vectors(line('normal3f[] normals = ['), unitNormals(normals), 3).text(perVertex);
  if (uvs) {
    line('texCoord2f[] primvars:st = [');
    // USD counts up from the bottom of a picture.
    for (let at = 0; at < uvs.length; at += 2)
      out
        .text(at > 0 ? ',(' : '(')
        .numbers([uvs[at]!, 1 - uvs[at + 1]!], 0, 2, ',', 6)
        .text(')');
    out.text(perVertex);
  }
  const own = colours && linearColours(colours);
  const paint = own && positions.map((_, at) => own[Math.floor(at / 3) * 4 + (at % 3)]! * colour[at % 3]!);
  vectors(line('color3f[] primvars:displayColor = ['), paint ?? colour.slice(0, 3), 4);
  out.text(paint ? perVertex : '] (interpolation = "constant")\n');
}

function writeMaterial(
  out: TextStream,
  parent: string,
  name: string,
  { colour, alpha, cutoff, wraps }: MeshMaterial,
  file: string | undefined,
): void {
  const path = `${parent}/${name}`;
  const shader = (title: string, id: string, lines: readonly string[]): TextStream => {
    const body = [`uniform token info:id = "${id}"`, ...lines].map((line) => `${INDENT}    ${line}\n`);
    return out.text(`\n${INDENT}def Shader "${title}"\n${INDENT}{\n${body.join('')}${INDENT}}\n`);
  };
  const opacity = file === undefined ? ` = ${colour[3]}` : `.connect = <${path}/Colour.outputs:a>`;
  out.text(`\n        def Material "${name}"\n        {\n`);
  out.text(`${INDENT}token outputs:surface.connect = <${path}/Surface.outputs:surface>\n`);
  shader('Surface', 'UsdPreviewSurface', [
    `color3f inputs:diffuseColor.connect = <${path}/Colour.outputs:${file === undefined ? 'result' : 'rgb'}>`,
    ...(alpha === 'opaque' ? [] : [`float inputs:opacity${opacity}`]),
    ...(alpha === 'mask' ? [`float inputs:opacityThreshold = ${cutoff}`] : []),
    'float inputs:roughness = 0.9',
    'token outputs:surface',
  ]);
  if (file === undefined) {
    shader('Colour', 'UsdPrimvarReader_float3', ['string inputs:varname = "displayColor"', 'float3 outputs:result']);
  } else {
    shader('Place', 'UsdPrimvarReader_float2', ['string inputs:varname = "st"', 'float2 outputs:result']);
    shader('Colour', 'UsdUVTexture', [
      `asset inputs:file = @${file}@`,
      `float2 inputs:st.connect = <${path}/Place.outputs:result>`,
      `float4 inputs:scale = (${colour.join()})`,
      `token inputs:wrapS = "${wraps[0]}"`,
      `token inputs:wrapT = "${wraps[1]}"`,
      'token inputs:sourceColorSpace = "sRGB"',
      'float3 outputs:rgb',
      'float outputs:a',
    ]);
  }
  out.text('        }\n');
}
