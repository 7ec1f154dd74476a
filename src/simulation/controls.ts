import { didYouMean, fail, quote } from '../document/problems';
import type { Triple } from '../document/types';
import { KEYS } from '../ir/keys';

const ORIGIN: Triple = [0, 0, 0];

/** What the player does. */
export class Controls {
  /** As the next step reads them. A key that has gone down since the last step counts as held, however short the tap. */
  readonly values = {
    playerPosition: ORIGIN,
    playerVelocity: ORIGIN,
    playerPresent: false,
    keysHeld: 0,
    keysPressed: 0,
    drops: 0,
    isDropping: false,
  };
  private keysDown = 0;
  private dropsWaiting = 0;

  /** `undefined` takes the player away. */
  setPlayer(position: Triple | undefined, velocity: Triple = ORIGIN): void {
    const { values } = this;
    values.playerPresent = position !== undefined;
    values.playerPosition = position ?? values.playerPosition;
    values.playerVelocity = velocity;
  }

  setKey(key: string, isDown: boolean): void {
    const bit = bitOf(key);
    if (isDown) this.values.keysPressed |= bit & ~this.keysDown;
    this.hold(isDown ? this.keysDown | bit : this.keysDown & ~bit);
  }

  isHeld(key: string): boolean {
    return (this.values.keysHeld & bitOf(key)) !== 0;
  }

  releaseKeys(): void {
    this.hold(0);
  }

  /** Each step drops one piece, where the player then is. */
  dropFood(): void {
    if (this.values.playerPresent) this.values.isDropping = ++this.dropsWaiting > 0;
  }

  stepped(): void {
    const { values } = this;
    values.keysPressed = 0;
    this.hold(this.keysDown);
    if (!values.isDropping) return;
    values.drops++;
    values.isDropping = --this.dropsWaiting > 0;
  }

  private hold(keys: number): void {
    this.keysDown = keys;
    this.values.keysHeld = keys | this.values.keysPressed;
  }
}

function bitOf(key: string): number {
  const index = KEYS.indexOf(key);
  return index >= 0
    ? 1 << index
    : fail('bad-value', `A graph cannot read the key ${quote(key)}.${didYouMean(key, KEYS)}`);
}
