// What passes between the page and the game. `src/browser/protocol.rs` is the other side.

export type Direction = "up" | "down" | "left" | "right";

export type Gesture =
  | "click"
  | "rightClick"
  | "hover"
  | "aim"
  | { wheel: number }
  | { swipe: Direction }
  | { drag: Direction };

/** What the player does. It waits while a quick job runs. */
export type Input =
  | { kind: "key"; key: string; shift: boolean }
  | { kind: "pointer"; gesture: Gesture; x: number; y: number }
  | { kind: "command"; name: string }
  | { kind: "paste"; text: string }
  | { kind: "link"; text: string }
  | { kind: "file"; name: string };

export type GameEvent =
  | Input
  | { kind: "focus"; hasFocus: boolean }
  | { kind: "look"; look: Look }
  | { kind: "response"; id: number; response: string }
  | { kind: "jobEnded"; id: number; error: string | null }
  | { kind: "copied" }
  | { kind: "historyRead"; lines: string[] | null; error: string | null }
  | { kind: "historyWritten"; error: string | null }
  | { kind: "tick" };

export interface Look {
  isLight: boolean;
  isTouch: boolean;
}

export interface Job {
  kind: "job";
  id: number;
  request: string;
  isQuick: boolean;
  /** It uses the tables of boards of up to 16 cells, which take long to build. */
  usesTables: boolean;
  /** The name of the picked file that it may read. */
  file: string | null;
}

/** What the game asks of the page. */
export type Task =
  | Job
  | { kind: "cancel"; id: number }
  | { kind: "prepare"; tables: string | null }
  | { kind: "readHistory"; known: number }
  | { kind: "appendHistory"; lines: string[] }
  | { kind: "send"; text: string }
  | { kind: "askText"; text: string }
  | { kind: "pickFile" }
  | { kind: "download"; name: string; text: string };

export interface Button {
  command: string;
  label: string;
  /** Its fixed place in the bar. A negative one counts from the end. */
  place: number | null;
  /** Where there are too few places, the highest ranks are put away first. */
  rank: number;
  isChosen: boolean;
  isDisabled: boolean;
  /** The words beside the board offer it. */
  isOffered: boolean;
}

export interface FrameDetails {
  /** The text of each cell. The cell after a wide character has none. */
  symbols: string[];
  buttons: Button[];
  /** Something is open over the board. */
  hasPage: boolean;
  colors: Record<"back" | "raised" | "text" | "accent", number>;
}

export type Work =
  | { kind: "job"; request: string; file: Uint8Array | undefined }
  | { kind: "buildTables"; tables: string };

export type ToWorker =
  { kind: "start"; module: WebAssembly.Module } | { kind: "work"; work: Work; ticket: string };

export type FromWorker = { kind: "response"; response: string } | { kind: "ended" };
