import { interpreterBackend } from '../backends/interpreter/interpreter';
import { canRunWasm, wasmBackend } from '../backends/wasm/wasm';
import type { Backend } from '../ir/executor';

/** The two give the same bits, so the interpreter can stand in for a kernel too large for WebAssembly's limits. */
const wasmWhereItFits: Backend = {
  ...wasmBackend,
  load(program) {
    try {
      return wasmBackend.load(program);
    } catch (error) {
      if (error instanceof WebAssembly.CompileError) return interpreterBackend.load(program);
      throw error;
    }
  },
};

let fastest: Backend | undefined;

/** The fastest back end that needs no GPU. */
export function cpuBackend(): Backend {
  return (fastest ??= canRunWasm() ? wasmWhereItFits : interpreterBackend);
}
