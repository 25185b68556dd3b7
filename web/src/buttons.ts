// The commands that the screen offers, as buttons for a finger. The bar is a grid of equal places,
// and a button keeps its place for as long as it is shown. Those that get none are behind "More…".

import type { Button } from "./protocol.ts";

/** The least room that a button takes, in CSS pixels, with the gap beside it. */
const [PLACE_WIDTH, PLACE_HEIGHT] = [68, 48];
/** The game leaves this place free, counting from the end. */
const PLACE_OF_MORE = -2;
/** A longer label gets smaller letters. */
const SHORT_LABEL = 14;
/** This many buttons or fewer leave no gaps between them. */
const FEW = 5;

export class ButtonBar {
  private readonly grid = document.createElement("div");
  /** The buttons that have no place. */
  private readonly drawer = document.createElement("div");
  private places: (Button | undefined)[] = [];
  private shown = "";

  constructor(
    private readonly bar: HTMLElement,
    private readonly press: (command: string) => void,
  ) {
    Object.assign(this.drawer, { className: "drawer", hidden: true });
    bar.append(this.drawer, this.grid);
  }

  show(buttons: Button[]): void {
    const look = JSON.stringify([buttons, innerWidth, innerHeight, this.bar.hidden]);
    if (look === this.shown || this.bar.hidden) return;
    this.shown = look;
    const columns = Math.max(2, Math.floor(this.bar.clientWidth / PLACE_WIDTH));
    const count = columns * Math.max(2, Math.floor(this.bar.clientHeight / PLACE_HEIGHT));
    this.places = arrange(buttons, count, this.places);

    const rest = buttons.filter((button) => !this.places.includes(button));
    const shown = buttons.length > FEW ? this.places : this.places.filter(Boolean);
    const elements = shown.map((button) =>
      button ? this.element(button) : document.createElement("span"),
    );
    if (rest.length > 0) elements.splice(PLACE_OF_MORE, 1, this.moreElement());
    else this.drawer.hidden = true;
    this.grid.style.gridTemplateColumns = `repeat(${Math.min(columns, shown.length)}, minmax(0, 1fr))`;
    this.grid.replaceChildren(...elements);
    this.drawer.replaceChildren(...rest.map((button) => this.element(button)));
  }

  private moreElement(): HTMLElement {
    return newButton("More…", () => {
      this.drawer.hidden = !this.drawer.hidden;
    });
  }

  private element({ command, label, isChosen, isOffered, isDisabled }: Button): HTMLElement {
    const element = newButton(label, () => {
      this.drawer.hidden = true;
      this.press(command);
    });
    element.disabled = isDisabled;
    element.classList.toggle("offered", isOffered);
    element.classList.toggle("long", label.length > SHORT_LABEL);
    if (isChosen) element.setAttribute("aria-pressed", "true");
    return element;
  }
}

/** Gives out `count` places: the fixed ones, and then the rest by rank, as they were `before`. */
function arrange(
  buttons: Button[],
  count: number,
  before: (Button | undefined)[],
): (Button | undefined)[] {
  const places = new Array<Button | undefined>(count).fill(undefined);
  for (const button of buttons) {
    if (button.place !== null) places[(button.place + count) % count] ??= button;
  }
  const isFree = (index: number) =>
    !places[index] && (buttons.length <= count || index !== count + PLACE_OF_MORE);
  const free = () => [...places.keys()].filter(isFree);
  const others = buttons.filter((button) => !places.includes(button));
  const chosen = others.sort((first, second) => first.rank - second.rank).slice(0, free().length);
  for (const button of chosen) {
    const index = before.findIndex((old) => old?.command === button.command);
    if (free().includes(index)) places[index] = button;
  }
  const newcomers = chosen.filter((button) => !places.includes(button));
  // They gather at the end, where the thumb is.
  for (const index of free().slice(free().length - newcomers.length))
    places[index] = newcomers.shift();
  return places;
}

function newButton(label: string, onClick: () => void): HTMLButtonElement {
  const button = document.createElement("button");
  button.type = "button";
  button.textContent = label;
  button.onclick = onClick;
  return button;
}
