import type { CellImage, Cells } from '../../ir/cells';
import { playingColumn, styleColumn, type Schema } from '../../ir/columns';
import { MOST_PAIRS, type Backend, type Executor, type TableChange } from '../../ir/executor';
import type { GridShape } from '../../ir/grid';
import { strideOf, type Instances } from '../../ir/instances';
import type { Pass, Program } from '../../ir/plan';
import { tallyCount, worksAcrossRows } from '../across-rows';
import { AcrossRows, Totals } from './across-rows';
import { Device, GpuError, type Shader, type Texture, type UniformValue } from './device';
import { GpuFields } from './fields';
import { passShaders, TABLE_SHIFT } from './glsl';
import { KernelShaders } from './kernel-shaders';
import { Layers, resetUnpacking } from './layers';
import { Sorter } from './sorter';
import { SHADERS } from './sources';

interface GpuPopulation {
  readonly count: number;
  /** The state, then what each stage publishes. */
  readonly buffers: Layers[];
  spare: Layers;
  readonly sorter: Sorter | undefined;
  /** For each of its passes that has tallies or pairings. */
  readonly across: ReadonlyMap<Pass, AcrossRows>;
}

/** The fours of an instance. Only agents that differ have the last. */
const VARYINGS = ['place', 'motion', 'pose', 'style', 'playing', 'fading'];

/** Runs a program as WebGL2 passes, with the state in ping-pong float textures. */
class GpuExecutor implements Executor {
  private readonly gl: WebGL2RenderingContext;
  private readonly populations: GpuPopulation[] = [];
  private readonly draws: { pass: Pass; shaders: Shader[] }[] = [];
  private readonly fields: GpuFields;
  private readonly shaders: KernelShaders;
  private readonly feedback: WebGLTransformFeedback;
  private totals: Totals | undefined;
  private tables: Texture | undefined;
  private faultQuery: WebGLQuery | undefined;

  constructor(
    private readonly device: Device,
    private readonly program: Program,
    mostPairs: number,
  ) {
    const gl = (this.gl = device.gl);
    this.shaders = new KernelShaders(device, mostPairs);
    this.feedback = gl.createTransformFeedback();
    this.fields = new GpuFields(device, program);
    try {
      this.fields.link(this.shaders);
      if (tallyCount(program) > 0) this.totals = new Totals(device, program);
      for (const pass of program.passes)
        this.draws.push({
          pass,
          shaders: passShaders(program, pass, [], device.layersPerDraw).map((text) =>
            this.shaders.load(text, pass.population),
          ),
        });
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  write(index: number, rows: Float32Array): void {
    const { widths, searched } = this.program.populations[index]!;
    const count = rows.length / widths[0]!;
    const before = this.populations[index];
    if (before?.count !== count) {
      const layers = (width: number): Layers => new Layers(this.device, count, width / 4);
      const sorter = searched ? new Sorter(this.device, count) : undefined;
      const buffers = widths.map(layers);
      const passes = this.program.passes.filter((pass) => pass.population === index && worksAcrossRows(pass));
      const across = new Map(
        passes.map((pass) => [pass, new AcrossRows(this.device, pass, buffers[pass.buffer]!, count)]),
      );
      this.populations[index] = { count, buffers, spare: layers(widths[0]!), sorter, across };
      if (before) releasePopulation(before);
    }
    this.populations[index]!.buffers[0]!.upload(rows);
  }

  read(index: number): Float32Array {
    const rows = this.populations[index]!.buffers[0]!.download();
    if (this.gl.isContextLost()) throw new GpuError('the graphics context was lost');
    return rows;
  }

  async readLater<T>(
    use: (rows: readonly Float32Array[], fields: readonly Cells[]) => T,
    withFields = false,
  ): Promise<T> {
    const [rows, fields] = await Promise.all([
      Promise.all(this.populations.map(({ buffers }) => buffers[0]!.downloadLater())),
      Promise.all(withFields ? this.fields.cells.map((cells) => cells.downloadLater()) : []),
    ]);
    return use(rows, fields);
  }

  writeFields(fields: readonly Cells[]): void {
    this.fields.write(fields);
  }

  readField(field: number): Cells {
    return this.fields.cells[field]!.download();
  }

  readFieldLater(field: number): Promise<Cells> {
    return this.fields.cells[field]!.downloadLater();
  }

  fieldImage(field: number): CellImage {
    return this.fields.cells[field]!;
  }

  setTables(tables: Float32Array, changes?: readonly TableChange[]): void {
    const { gl } = this;
    if (changes && this.tables) return this.patchTables(this.tables, tables, changes);
    const texture = this.device.texture(gl.RGBA32F, tables.length / 4, undefined, TABLE_SHIFT);
    const texels = new Float32Array(texture.bytes / 4);
    texels.set(tables);
    resetUnpacking(gl);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, 1 << TABLE_SHIFT, texture.height, gl.RGBA, gl.FLOAT, texels);
    gl.deleteTexture(this.tables?.handle ?? null);
    this.tables = texture;
  }

  /** Uploads each line of the texture that holds a change. */
  private patchTables({ handle }: Texture, tables: Float32Array, changes: readonly TableChange[]): void {
    const { gl } = this;
    const width = 1 << TABLE_SHIFT;
    const lines = new Set<number>();
    for (const { start, end } of changes)
      for (let line = Math.floor(start / 4 / width); line * width * 4 < end; line++) lines.add(line);
    resetUnpacking(gl);
    gl.bindTexture(gl.TEXTURE_2D, handle);
    for (const line of lines) {
      const texels = tables.subarray(line * width * 4, (line + 1) * width * 4);
      gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, line, texels.length / 4, 1, gl.RGBA, gl.FLOAT, texels);
    }
  }

  step(uniforms: Int32Array, grids: readonly (GridShape | undefined)[], repeats: readonly number[] = []): void {
    const { device } = this;
    const counts = this.populations.map(({ count }) => count);
    this.shaders.beginStep(uniforms, counts);
    device.compute(() => {
      const values: Record<string, UniformValue> = { tables: this.tables! };
      if (this.totals) values.totals = this.totals.texture;
      this.populations.forEach((population, index) => {
        if (population.sorter) {
          Object.assign(values, population.sorter.sort(population.buffers[0]!, population.spare, grids[index]!, index));
          swap(population);
        }
        values[`shift${index}`] = population.spare.texture.shift;
        population.buffers.forEach(({ texture }, buffer) => (values[`agents${index}_${buffer}`] = texture));
      });
      this.fields.bind(values);
      for (const { pass, shaders } of this.draws) {
        const { count, buffers, spare, across } = this.populations[pass.population]!;
        const { targets } = pass.buffer === 0 ? spare : buffers[pass.buffer]!;
        values.count = count;
        if (count > 0) shaders.forEach((shader, draw) => device.draw(shader, values, targets[draw]!));
        across.get(pass)?.run(this.totals);
      }
      this.fields.step(values, counts, repeats);
      this.populations.forEach(swap);
    });
  }

  instances(index: number, schema: Schema): Instances {
    const { count } = this.populations[index]!;
    return { count, stride: strideOf(schema), writeTo: ({ handle }) => this.captureInstances(index, schema, handle) };
  }

  /** By transform feedback, with no read-back. */
  private captureInstances(index: number, schema: Schema, instances: WebGLBuffer): void {
    const { gl, device } = this;
    const { count, buffers, spare } = this.populations[index]!;
    if (count === 0) return;
    const { texture } = buffers[0]!;
    device.compute(() => {
      const shader = device.fixed(SHADERS.nothing, SHADERS.instances, VARYINGS.slice(0, strideOf(schema) / 4));
      device.use(shader, {
        state: texture,
        shift: texture.shift,
        hasTint: styleColumn(schema, 'tint') ? 1 : 0,
        hasStyle: styleColumn(schema, 'colour') ? 1 : 0,
        playingLayer: (playingColumn(schema)?.offset ?? 0) / 4,
      });
      // Nothing is drawn, but a draw needs a framebuffer, and touching the canvas's would clear it.
      gl.bindFramebuffer(gl.FRAMEBUFFER, spare.targets[0]!.framebuffer);
      gl.bindBuffer(gl.ARRAY_BUFFER, null);
      gl.bindTransformFeedback(gl.TRANSFORM_FEEDBACK, this.feedback);
      gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, instances);
      gl.enable(gl.RASTERIZER_DISCARD);
      gl.beginTransformFeedback(gl.POINTS);
      gl.drawArrays(gl.POINTS, 0, count);
      gl.endTransformFeedback();
      gl.disable(gl.RASTERIZER_DISCARD);
      gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, null);
      gl.bindTransformFeedback(gl.TRANSFORM_FEEDBACK, null);
    });
  }

  pollNonFinite(): boolean {
    const { gl, device, faultQuery: asked } = this;
    if (asked && !gl.getQueryParameter(asked, gl.QUERY_RESULT_AVAILABLE)) return false;
    const found = asked !== undefined && Boolean(gl.getQueryParameter(asked, gl.QUERY_RESULT));
    device.compute(() => {
      gl.colorMask(false, false, false, false);
      gl.beginQuery(gl.ANY_SAMPLES_PASSED, (this.faultQuery ??= gl.createQuery()));
      for (const { count, buffers, spare } of this.populations) {
        const { texture } = buffers[0]!;
        device.draw(device.fixed(SHADERS.faults), { state: texture, shift: texture.shift, count }, spare.targets[0]!);
      }
      gl.endQuery(gl.ANY_SAMPLES_PASSED);
      gl.colorMask(true, true, true, true);
    });
    return found;
  }

  wait(): void {
    for (const { buffers } of this.populations) buffers[0]!.wait();
    for (const cells of this.fields.cells) cells.wait();
  }

  memoryBytes(): number {
    const held = this.populations.flatMap(({ buffers, spare, sorter, across }) => [
      ...across.values(),
      ...[...buffers, spare].map(({ texture }) => texture),
      sorter,
    ]);
    return held.reduce((sum, each) => sum + (each?.bytes ?? 0), this.fields.bytes);
  }

  dispose(): void {
    const { gl } = this;
    this.populations.splice(0).forEach(releasePopulation);
    this.fields.dispose();
    this.totals?.dispose();
    this.shaders.dispose();
    gl.deleteTexture(this.tables?.handle ?? null);
    gl.deleteQuery(this.faultQuery ?? null);
    gl.deleteTransformFeedback(this.feedback);
  }
}

function swap(population: GpuPopulation): void {
  [population.buffers[0], population.spare] = [population.spare, population.buffers[0]!];
}

function releasePopulation({ buffers, spare, sorter, across }: GpuPopulation): void {
  for (const held of [...buffers, spare, ...across.values()]) held.dispose();
  sorter?.dispose();
}

export interface GpuBackend extends Backend {
  readonly device: Device;
}

/** Throws a `GpuError` if the context cannot render to float textures. */
export function gpuBackend(gl: WebGL2RenderingContext, isSoftware = false, mostWork?: number): GpuBackend {
  const device = new Device(gl, mostWork);
  const mostPairs = isSoftware ? MOST_PAIRS.slow : MOST_PAIRS.fast;
  return {
    name: 'gpu',
    cellsPerRadius: 4,
    queuesSteps: true,
    mostPairs,
    device,
    load: (program) => new GpuExecutor(device, program, mostPairs),
  };
}
