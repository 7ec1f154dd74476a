import { interpreterBackend } from '../backends/interpreter/interpreter';
import type { Threads } from '../backends/wasm/runner';
import { canRunWasm, wasmBackendOn } from '../backends/wasm/wasm';
import type { Backend } from '../ir/executor';

/** The two give the same bits, so the interpreter can stand in for a kernel too large for WebAssembly's limits. */
function wasmWhereItFits(threads?: Threads): Backend {
  const wasm = wasmBackendOn(threads);
  return {
    ...wasm,
    load(program) {
      try {
        return wasm.load(program);
      } catch (error) {
        if (error instanceof WebAssembly.CompileError) return interpreterBackend.load(program);
        throw error;
      }
    },
  };
}

let fastest: Backend | undefined;

/** The fastest back end that needs no GPU. Unless it is given threads, it runs on the caller's alone. */
export function cpuBackend(threads?: Threads): Backend {
  fastest ??= canRunWasm() ? wasmWhereItFits() : interpreterBackend;
  return threads && fastest !== interpreterBackend ? wasmWhereItFits(threads) : fastest;
}
