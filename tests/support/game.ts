import { readFileSync } from 'node:fs';

export { deerGraph, FLAT } from './deer';
export const exampleGraph = (name) => JSON.parse(readFileSync(`graphs/${name}.json`, 'utf8'));
export const throughJson = (value) => JSON.parse(JSON.stringify(value));
