import type { Picture } from "../shared/record";
import type { Step, Tree } from "../shared/tree";
import type { Hands } from "./table";

/** What the board, its buttons and Undo act on: the open record, or the problem being composed. */
export interface Subject {
  picture: Picture | null;
  hands: Hands | undefined;
  /** The moves to step through, if there are any. */
  moves: { tree: Tree; step: Step } | undefined;
  /** The line under the board. */
  caption: string;
  canUndo: boolean;
  canRedo: boolean;
  go(step: Step): void;
  undo(): void;
  redo(): void;
}
