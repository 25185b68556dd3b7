// The commands that the screen offers, as buttons for a finger. The least useful, if not all fit, are
// behind a last button, which opens the bar further.

import type { Button } from "./protocol.ts";

/** Beside a turned phone's screen, two buttons with labels up to this long share a row. */
const SHORT_LABEL = 13;

export class ButtonBar {
  private readonly list = document.createElement("div");
  private buttons: Button[] = [];
  private shown = "";

  constructor(
    private readonly bar: HTMLElement,
    private readonly press: (command: string) => void,
  ) {
    bar.append(this.list);
  }

  show(buttons: Button[]): void {
    const look = JSON.stringify([buttons, innerWidth, innerHeight]);
    if (look === this.shown) return;
    [this.buttons, this.shown] = [buttons, look];
    this.fold();
  }

  /** Shows as many as fit. */
  fold(): void {
    this.list.className = "";
    const elements = this.buttons.map((button) => this.commandElement(button));
    this.list.replaceChildren(...elements);
    if (!this.overflows()) return;
    const more = element("More…", () => this.unfold());
    this.list.append(more);
    const ranks = this.buttons.map(({ rank }, index) => ({ rank, element: elements[index] }));
    ranks.sort((first, second) => first.rank - second.rank);
    for (const element of elements) element.hidden = true;
    // A button that is too wide leaves its place to narrower ones.
    for (const { element } of ranks) {
      if (!element) continue;
      element.hidden = false;
      element.hidden = this.overflows();
    }
  }

  private unfold(): void {
    this.list.className = "all";
    const elements = this.buttons.map((button) => this.commandElement(button));
    this.list.replaceChildren(
      ...elements,
      element("Fewer", () => this.fold()),
    );
  }

  private overflows(): boolean {
    const shown = [...this.list.querySelectorAll("button:not([hidden])")];
    const [first, last] = [shown[0], shown.at(-1)];
    if (!first || !last) return false;
    return (
      last.getBoundingClientRect().bottom - first.getBoundingClientRect().top >
      this.bar.clientHeight
    );
  }

  private commandElement({ command, label, isChosen, isOffered }: Button): HTMLElement {
    const button = element(label, () => {
      if (this.list.className) this.fold();
      this.press(command);
    });
    button.classList.toggle("offered", isOffered);
    button.classList.toggle("long", label.length > SHORT_LABEL);
    if (isChosen) button.setAttribute("aria-pressed", "true");
    return button;
  }
}

function element(label: string, onClick: () => void): HTMLButtonElement {
  const button = document.createElement("button");
  button.type = "button";
  button.textContent = label;
  button.onclick = onClick;
  return button;
}
