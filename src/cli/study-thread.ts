import { parentPort } from 'node:worker_threads';
import { expose } from 'comlink';
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js';
import { fetchingCode } from '../simulation/fetch-code';
import StudyTasks from '../study/tasks';

expose(fetchingCode(new StudyTasks()), nodeEndpoint(parentPort!));
