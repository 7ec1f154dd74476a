import { recentTrials, type Trial } from '../../worker/automatic/trials';
import { browserStorage } from '../sharing/web-storage';

const KEY = 'gpu-trials';

export function storedTrials(): Trial[] {
  return recentTrials(browserStorage.get(KEY), Date.now());
}

export function storeTrial(trial: Trial): void {
  browserStorage.set(KEY, [...storedTrials(), { ...trial, at: Date.now() }]);
}
