import { parentPort } from 'node:worker_threads';
import { expose } from 'comlink';
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js';
import StudyTasks from '../study/tasks';

expose(new StudyTasks(), nodeEndpoint(parentPort!));
