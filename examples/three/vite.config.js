// As a module, the worker fetches only the nodes that the graph uses.
export default { worker: { format: 'es' }, build: { chunkSizeWarningLimit: 1000 } };
