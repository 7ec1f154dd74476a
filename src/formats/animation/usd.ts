import { linearFromSrgb } from '../colour';
import type { Stills } from '../gltf-still';
import { paintBody, ShadeTable } from './palette';
import { Recording } from './recording';
import { posesOf, PRESENCE, ROW, ROW_FLOATS, weighPoses, type Cast, type Figure, type Shot, type Sink } from './shot';
import { TextStream } from './text-stream';
import { writeStillMeshes } from './usd-still';
import { primName, ROOT, usdString, vector, vectors, writeExtent } from './usd-text';
import { writePrimvars } from './values';

/** Below this effort, a body is shown at rest. */
const LEAST_EFFORT = 0.4;

/** An attribute of the instancer, with what it holds for the agent whose row starts at `at`. */
interface Channel {
  readonly declaration: string;
  readonly write: (out: TextStream, rows: Float32Array, at: number, cast: Cast, palette: ShadeTable) => unknown;
  readonly isFor?: (cast: Cast) => boolean;
  readonly includes?: (rows: Float32Array, at: number) => boolean;
}

const CHANNELS: readonly Channel[] = [
  { declaration: 'point3f[] positions', write: (out, rows, at) => vector(out, rows, at + ROW.position) },
  { declaration: 'vector3f[] velocities', write: (out, rows, at) => vector(out, rows, at + ROW.velocity) },
  {
    declaration: 'quath[] orientations',
    write(out, rows, at) {
      out.text('(').number(rows[at + ROW.orientation + 3]!, 4);
      out.text(',');
      out.numbers(rows, at + ROW.orientation, 3, ',', 4).text(')');
    },
  },
  {
    declaration: 'int[] protoIndices',
    write: (out, rows, at, { figure }, palette) => out.number(prototypeOf(figure, palette, rows, at)),
  },
  {
    declaration: 'int64[] invisibleIds',
    includes: (rows, at) => rows[at + ROW.presence] === PRESENCE.absent,
    write: (out, _, at, { ids }) => out.number(ids[at / ROW_FLOATS]!),
  },
  { declaration: 'float[] primvars:phase', write: (out, rows, at) => out.number(rows[at + ROW.phase]!, 5) },
  {
    declaration: 'float[] primvars:tint',
    isFor: ({ hasTints }) => hasTints,
    write: (out, rows, at) => out.number(rows[at + ROW.tint]!, 4),
  },
  {
    declaration: 'float3[] scales',
    isFor: ({ hasScales }) => hasScales,
    write: (out, rows, at) => vector(out, [1, 1, 1].fill(rows[at + ROW.scale]!), 0, 5),
  },
];

/** A PointInstancer for each species. Its prototypes are the body in each pose and shade. */
export async function writeUsd(shot: Shot, sink: Sink, { meshes, scenes }: Stills): Promise<void> {
  const { frameCount, firstFrame } = shot;
  const recording = await Recording.of(shot, sink);
  const out = new TextStream(sink.write).text(preamble(shot));
  const species = shot.species.filter(({ ids }) => ids.length > 0);
  const channelsOf = (cast: Cast): Channel[] => CHANNELS.filter(({ isFor }) => isFor?.(cast) ?? true);
  const arrays = frameCount * species.reduce((sum, cast) => sum + channelsOf(cast).length + 1, 0);
  const taken = new Set(['Paint']);
  let done = 0;

  for (const cast of species) {
    const { ids, figure, firstRow } = cast;
    const palette = new ShadeTable();
    const samples = async (declaration: string, list: (rows: Float32Array) => Promise<void> | void): Promise<void> => {
      out.text(`        ${declaration}.timeSamples = {\n`);
      for (let frame = 0; frame < frameCount; frame++) {
        out.text(`            ${firstFrame + frame}: [`);
        await list(await recording.read(frame, firstRow, ids.length));
        out.text('],\n');
        await sink.progress('arrays', ++done, arrays);
      }
      out.text('        }\n');
    };
    const name = primName(cast.name, taken);
    out.text(`\n    def PointInstancer "${name}" (\n        displayName = ${usdString(cast.name)}\n    )\n    {\n`);
    out.text('        int64[] ids = [').numbers(ids, 0, ids.length, ',').text(']\n');
    const reach = reachOf(figure);
    await samples('float3[] extent', (rows) =>
      writeExtent(out, rows, ROW_FLOATS, (at) => reach * rows[at + ROW.scale]!),
    );
    for (const { declaration, write, includes } of channelsOf(cast)) {
      if (declaration.includes('primvars:')) out.text(`        ${declaration} (interpolation = "vertex")\n`);
      await samples(declaration, async (rows) => {
        for (let at = 0, separator = ''; at < rows.length; at += ROW_FLOATS) {
          if (includes?.(rows, at) === false) continue;
          write(out.text(separator), rows, at, cast, palette);
          separator = ',';
          if (out.isFull) await out.flush();
        }
      });
    }
    await writePrimvars(out, recording, shot, cast);
    writePrototypes(out, figure, palette, `${ROOT}/${name}`);
    out.text('    }\n');
  }
  await writeStillMeshes(out, meshes, taken);
  if (scenes.length > 0) await (await import('../scenes/write-usd')).writeScenes(out, scenes, taken, sink.saveTexture);
  await out.text('}\n').flush();
}

function preamble({ title, fps, firstFrame, frameCount }: Shot): string {
  return `#usda 1.0
(
    doc = ${usdString(title)}
    defaultPrim = "${ROOT.slice(1)}"
    metersPerUnit = 1
    upAxis = "Y"
    framesPerSecond = ${fps}
    timeCodesPerSecond = ${fps}
    startTimeCode = ${firstFrame}
    endTimeCode = ${firstFrame + frameCount - 1}
)

def Xform "${ROOT.slice(1)}"
{
    def Material "Paint"
    {
        token outputs:surface.connect = <${ROOT}/Paint/Surface.outputs:surface>

        def Shader "Surface"
        {
            uniform token info:id = "UsdPreviewSurface"
            color3f inputs:diffuseColor.connect = <${ROOT}/Paint/Colour.outputs:result>
            float inputs:roughness = 0.8
            token outputs:surface
        }

        def Shader "Colour"
        {
            uniform token info:id = "UsdPrimvarReader_float3"
            string inputs:varname = "displayColor"
            float3 outputs:result
        }
    }
`;
}

/** For each shade, the body at rest and then each of its other poses. */
function prototypeOf(figure: Figure, palette: ShadeTable, rows: Float32Array, at: number): number {
  if (figure.played) {
    const weights = weighPoses(figure, rows, at, new Float32Array(posesOf(figure).length));
    return palette.shadeOf(rows, at + ROW.colour) * (1 + weights.length) + 1 + weights.indexOf(Math.max(...weights));
  }
  const poses = figure.beat.length;
  const isMoving = poses > 0 && rows[at + ROW.effort]! >= LEAST_EFFORT;
  const pose = isMoving ? 1 + (Math.round(rows[at + ROW.phase]! * poses) % poses) : 0;
  const isPerched = figure.perched !== undefined && rows[at + ROW.stillness]! > 0.5;
  const each = 1 + poses + +(figure.perched !== undefined);
  return palette.shadeOf(rows, at + ROW.colour) * each + (isPerched ? 1 + poses : pose);
}

/** The faces, each pose and each shade are written once, as classes that the prototypes inherit. */
function writePrototypes(out: TextStream, figure: Figure, { shades }: ShadeTable, path: string): void {
  const { triangles, rest } = figure;
  const INDENT = ' '.repeat(12);
  const open = (name: string): TextStream => out.text(`\n        class "${name}"\n        {\n${INDENT}`);
  const poses = [rest, ...posesOf(figure)];
  const names = shades.flatMap((_, shade) => poses.map((_pose, pose) => `Shade${shade}Pose${pose}`));
  out.text(`        rel prototypes = [${names.map((name) => `<${path}/Prototypes/${name}>`).join(', ')}]\n`);

  open('_Faces').text(`uniform bool doubleSided = 1\n${INDENT}uniform token subdivisionScheme = "none"\n`);
  out.text(`${INDENT}int[] faceVertexCounts = [${Array.from({ length: triangles.length / 3 }, () => 3).join()}]\n`);
  out.text(`${INDENT}int[] faceVertexIndices = [${triangles.join()}]\n        }\n`);
  poses.forEach((points, pose) => {
    open(`_Pose${pose}`).text('float3[] extent = [');
    writeExtent(out, points, 3, () => 0);
    out.text(`]\n${INDENT}point3f[] points = [`);
    vectors(out, points, 7);
    out.text(']\n        }\n');
  });
  shades.forEach((colour, shade) => {
    open(`_Shade${shade}`).text('color3f[] primvars:displayColor = [');
    vectors(out, paintBody(figure, colour).map(linearFromSrgb), 4);
    out.text('] (interpolation = "vertex")\n        }\n');
  });

  out.text('\n        def Scope "Prototypes"\n        {\n');
  names.forEach((name, index) => {
    const classes = ['_Faces', `_Pose${index % poses.length}`, `_Shade${Math.floor(index / poses.length)}`];
    out.text(`${INDENT}def Mesh "${name}" (
                prepend apiSchemas = ["MaterialBindingAPI"]
                prepend inherits = [${classes.map((each) => `<${path}/${each}>`).join(', ')}]
            )
            {
                rel material:binding = <${ROOT}/Paint>
            }\n`);
  });
  out.text('        }\n');
}

function reachOf(figure: Figure): number {
  let most = 0;
  for (const points of [figure.rest, ...posesOf(figure)])
    for (let at = 0; at < points.length; at += 3) most = Math.max(most, Math.hypot(...points.subarray(at, at + 3)));
  return most;
}
