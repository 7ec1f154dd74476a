import { parentPort } from 'node:worker_threads';
import { expose } from 'comlink';
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js';
import { TASKS } from '../study/tasks';

expose(TASKS, nodeEndpoint(parentPort!));
