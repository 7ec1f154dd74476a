import { expose } from 'comlink';
import { TASKS } from '../study/tasks';

expose(TASKS);
