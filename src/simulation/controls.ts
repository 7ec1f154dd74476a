import { didYouMean, fail, quote } from '../document/problems';
import type { Triple } from '../document/types';
import { KEYS } from '../ir/keys';
import type { settleWalker, stepWalker, Surroundings, Walker, walkerNear } from './walker';

const ORIGIN: Triple = [0, 0, 0];

export type ActionCounts = Readonly<Record<string, number>>;
const NO_ACTIONS: ActionCounts = {};

export const IDLE_CONTROLS = {
  playerPosition: ORIGIN,
  playerVelocity: ORIGIN,
  playerPresent: false,
  keysHeld: 0,
  keysPressed: 0,
  /** How many times each action is still to be done, by its name. Each step does one. */
  actionsWaiting: NO_ACTIONS,
  /** While it is set the player is on foot, and W leads away from a camera at this yaw. */
  walkingYaw: undefined as number | undefined,
};

/** How a player goes on foot. A game moves its own, and so does not load this. */
export interface Legs {
  readonly walkerNear: typeof walkerNear;
  readonly settleWalker: typeof settleWalker;
  readonly stepWalker: typeof stepWalker;
}

/** What the player does. */
export class Controls {
  /** As the next step reads them. A key that has gone down since the last step counts as held, however short the tap. */
  readonly values = { ...IDLE_CONTROLS };
  /** How many times each action has been done. */
  actionCounts = NO_ACTIONS;
  walker: Walker | undefined;
  legs: Legs | undefined;
  private keysDown = 0;

  constructor(private readonly scene: () => Surroundings) {}

  /** `undefined` takes the player away. */
  setPlayer(position: Triple | undefined, velocity: Triple = ORIGIN): void {
    const { values } = this;
    values.playerPresent = position !== undefined;
    values.playerPosition = position ?? values.playerPosition;
    values.playerVelocity = velocity;
  }

  /** Puts the player on foot where it is, or with `undefined` takes it off its feet. */
  setWalking(yaw: number | undefined): void {
    const { values } = this;
    values.walkingYaw = yaw;
    if (yaw === undefined) this.walker = undefined;
    else
      this.moveWalker(
        this.walker ?? this.legs!.walkerNear(values.playerPresent ? values.playerPosition : ORIGIN, yaw, this.scene()),
      );
  }

  sceneChanged(): void {
    if (this.walker) this.moveWalker(this.legs!.settleWalker(this.walker, this.scene()));
  }

  /** Goes on from `values` that were logged earlier. */
  replay(values: Controls['values']): void {
    Object.assign(this.values, values);
    this.setWalking(values.walkingYaw);
  }

  /** Does as the player of another run does, though their time steps may differ. */
  follow({ values, actionCounts }: Controls): void {
    const owed = Object.entries(values.actionsWaiting).map(([name, waiting]) => [
      name,
      Math.max(0, waiting + (actionCounts[name] ?? 0) - (this.actionCounts[name] ?? 0)),
    ]);
    Object.assign(this.values, values, { actionsWaiting: Object.fromEntries(owed), walkingYaw: undefined });
  }

  setKey(key: string, isDown: boolean): void {
    const bit = bitOf(key);
    if (isDown) this.values.keysPressed |= bit & ~this.keysDown;
    this.hold(isDown ? this.keysDown | bit : this.keysDown & ~bit);
  }

  private isHeld(key: string): boolean {
    return (this.values.keysHeld & bitOf(key)) !== 0;
  }

  releaseKeys(): void {
    this.hold(0);
  }

  /** Has an action done on the first step that is free for it, if the player is in the world. */
  act(name: string): void {
    const { values } = this;
    if (values.playerPresent) values.actionsWaiting = counted(values.actionsWaiting, name, 1);
  }

  stepped(seconds: number): void {
    const { values, walker } = this;
    if (walker) {
      const axis = (plus: string, minus: string): number => +this.isHeld(plus) - +this.isHeld(minus);
      const steer = { ahead: axis('w', 's'), right: axis('d', 'a'), isRunning: this.isHeld('shift') };
      this.moveWalker(this.legs!.stepWalker(walker, { ...steer, yaw: values.walkingYaw! }, seconds, this.scene()));
    }
    values.keysPressed = 0;
    this.hold(this.keysDown);
    for (const name in values.actionsWaiting) {
      if (values.actionsWaiting[name] === 0) continue;
      values.actionsWaiting = counted(values.actionsWaiting, name, -1);
      this.actionCounts = counted(this.actionCounts, name, 1);
    }
  }

  private moveWalker(walker: Walker): void {
    this.walker = walker;
    this.setPlayer(walker.position, walker.velocity);
  }

  private hold(keys: number): void {
    this.keysDown = keys;
    this.values.keysHeld = keys | this.values.keysPressed;
  }
}

/** Snapshots and the log of a run hold on to counts, so they are never changed in place. */
function counted(counts: ActionCounts, name: string, change: number): ActionCounts {
  return { ...counts, [name]: (counts[name] ?? 0) + change };
}

function bitOf(key: string): number {
  const index = KEYS.indexOf(key);
  return index >= 0
    ? 1 << index
    : fail('bad-value', `A graph cannot read the key ${quote(key)}.${didYouMean(key, KEYS)}`);
}
