// Keys, the mouse and fingers, as the game's input.

import type { Direction, Gesture, Input } from "./protocol.ts";
import type { Screen } from "./screen.ts";

/** A finger that moves this many CSS pixels is swiping. */
const SWIPE_DISTANCE = 24;
/** A wheel or a touchpad takes one step for this many pixels. */
const WHEEL_DISTANCE = 50;
/** The keys that the game takes, besides those that type a character. */
const NAMED_KEYS = /^(Arrow\w+|Enter|Tab|Escape|Backspace|Delete|Insert|Home|End|Page\w+|F1)$/;

/** `onKeyboard` is told of each key, so that the page can put its buttons away. */
export function listenToKeys(send: (input: Input) => void, onKeyboard: () => void): void {
  addEventListener("keydown", (event) => {
    const { key, shiftKey: shift } = event;
    // Chords belong to the browser, and Shift-Tab leaves the page. AltGr only types.
    const isChord =
      (event.ctrlKey || event.altKey || event.metaKey) && !event.getModifierState("AltGraph");
    const isGames = [...key].length === 1 || NAMED_KEYS.test(key);
    if (isChord || !isGames || (key === "Tab" && shift)) return;
    event.preventDefault();
    send({ kind: "key", key, shift });
    onKeyboard();
  });
  addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain");
    if (text) send({ kind: "paste", text });
  });
}

export function listenToMouse(
  stage: HTMLElement,
  screen: Screen,
  send: (input: Input) => void,
): void {
  const point = (gesture: Gesture, event: MouseEvent) =>
    send({ kind: "pointer", gesture, ...screen.cellAt(event.clientX, event.clientY) });
  stage.addEventListener("pointerdown", (event) => {
    if (event.pointerType !== "mouse") return;
    if (event.button === 0) point("click", event);
    if (event.button === 2) point("rightClick", event);
  });
  stage.addEventListener("pointermove", (event) => {
    if (event.pointerType === "mouse") point(event.ctrlKey ? "aim" : "hover", event);
  });
  stage.addEventListener("contextmenu", (event) => event.preventDefault());
  let turned = 0;
  stage.addEventListener(
    "wheel",
    (event) => {
      // With Ctrl, the wheel zooms.
      if (event.ctrlKey) return;
      turned +=
        event.deltaMode === WheelEvent.DOM_DELTA_PIXEL
          ? event.deltaY
          : event.deltaY * WHEEL_DISTANCE;
      if (Math.abs(turned) < WHEEL_DISTANCE) return;
      point({ wheel: Math.sign(turned) }, event);
      turned = 0;
    },
    { passive: true },
  );
}

/** A finger that is on the glass. */
interface Finger {
  /** The cell where it came down. */
  cell: { x: number; y: number };
  /** Where its last swipe ended, and which way that went. */
  clientX: number;
  clientY: number;
  direction?: Direction;
}

/**
 * A finger that stays put is a click. One that moves is a swipe, and then a drag for as long as it
 * goes on the same way. `onTouch` is told when it lifts, so that the page can bring out its buttons.
 */
export function listenToFingers(
  stage: HTMLElement,
  screen: Screen,
  send: (input: Input) => void,
  onTouch: () => void,
): void {
  let finger: Finger | undefined;
  stage.addEventListener("pointerdown", ({ pointerType, isPrimary, clientX, clientY }) => {
    // A second finger is pinching.
    const isOneFinger = pointerType !== "mouse" && isPrimary;
    finger = isOneFinger ? { cell: screen.cellAt(clientX, clientY), clientX, clientY } : undefined;
  });
  stage.addEventListener("pointermove", ({ clientX, clientY }) => {
    if (!finger) return;
    const [across, down] = [clientX - finger.clientX, clientY - finger.clientY];
    if (Math.hypot(across, down) < SWIPE_DISTANCE) return;
    const direction = directionOf(across, down);
    const gesture = direction === finger.direction ? { drag: direction } : { swipe: direction };
    Object.assign(finger, { clientX, clientY, direction });
    send({ kind: "pointer", gesture, ...finger.cell });
  });
  stage.addEventListener("pointerup", () => {
    if (!finger) return;
    if (!finger.direction) send({ kind: "pointer", gesture: "click", ...finger.cell });
    finger = undefined;
    onTouch();
  });
  stage.addEventListener("pointercancel", () => {
    finger = undefined;
  });
}

function directionOf(across: number, down: number): Direction {
  if (Math.abs(across) > Math.abs(down)) return across > 0 ? "right" : "left";
  return down > 0 ? "down" : "up";
}
