/** Tells how many marked batches of work the GPU has yet to finish, without waiting for it. */
export class Fences {
  private readonly waiting: WebGLSync[] = [];

  constructor(private readonly gl: WebGL2RenderingContext) {}

  mark(): void {
    const { gl } = this;
    const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    if (fence) this.waiting.push(fence);
    gl.flush();
  }

  pending(): number {
    const { gl, waiting } = this;
    // On a lost context the status is null, which counts as done.
    while (waiting[0] && gl.getSyncParameter(waiting[0], gl.SYNC_STATUS) !== gl.UNSIGNALED) {
      gl.deleteSync(waiting.shift()!);
    }
    return waiting.length;
  }
}
