import type { Step, Tree } from "../shared/tree";
import type { Hands, Scene } from "./table";

/** What the board, its buttons and Undo act on: the open record, or the problem being composed. */
export interface Subject extends Scene {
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

/** What diagrams and links are made of. */
export interface Exhibit {
  /** Its files are named after this. */
  stem: string;
  /** None if it has no position. */
  fen: string | undefined;
  comment: string;
  /** A problem's author, source and stipulation. */
  caption: [string, string, string];
  record: string | undefined;
  /** The way to the move that is shown. */
  path: number[];
  /** A record that starts from the position. */
  position: string;
}
