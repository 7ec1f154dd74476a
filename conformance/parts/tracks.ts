// Tracks are made by a known graph, two of its values are spoiled, and tuning to the tracks must give its measures back.
import { applySetting } from '../../src/cli/open-graph';
import type { GraphDocument } from '../../src/document/types';
import { measureRun } from '../../src/study/measure-run';
import { matchTracks } from '../../src/study/tracks/match';
import { Tuning } from '../../src/study/tuning/tuning';
import type { Check, Part } from '../check';
