// The game's grid of characters, on a canvas.

import { type Box, drawShape } from "./shapes.ts";

/** Both boards fit in this many columns, so a phone's shorter side gets at least that. */
const PHONE_COLUMNS = 44;
/** A turned phone gets at least this many, so that a cloth of 10×10 fits beside its words. */
const TURNED_PHONE_COLUMNS = 76;
/** A cell's width in CSS pixels, where there is room. It is twice as high. */
const CELL_WIDTH = 10;
const FONTS =
  'ui-monospace, "SF Mono", Menlo, "Cascadia Mono", Consolas, "DejaVu Sans Mono", monospace';
/** The width of a character in those fonts, as a share of their size. */
const ADVANCE = 0.6;

/** Each cell has three numbers: its text's colour, its background, and these flags. */
const NUMBERS_PER_CELL = 3;
const BOLD = 1;
const UNDERLINED = 2;

export function cssColor(color: number): string {
  return `#${color.toString(16).padStart(6, "0")}`;
}

export class Screen {
  columns = 0;
  rows = 0;
  /** In the device's pixels, so that it is a whole number of them. */
  private cellWidth = 1;
  private readonly pen: CanvasRenderingContext2D;
  /** What the canvas shows, to tell which rows must be painted again. */
  private painted: { symbols: string[]; styles: Uint32Array } | undefined;

  constructor(
    private readonly stage: HTMLElement,
    private readonly canvas: HTMLCanvasElement,
    private readonly text: HTMLElement,
  ) {
    const pen = canvas.getContext("2d", { alpha: false });
    if (!pen) throw new Error("this browser has no canvas");
    this.pen = pen;
  }

  /** Chooses the grid for the room that there is. */
  fit(): void {
    const ratio = devicePixelRatio;
    const { width, height } = this.stage.getBoundingClientRect();
    const widths = [CELL_WIDTH, Math.min(innerWidth, innerHeight) / PHONE_COLUMNS];
    if (innerWidth > innerHeight) widths.push(width / TURNED_PHONE_COLUMNS);
    const cellWidth = Math.max(1, Math.floor(ratio * Math.min(...widths)));
    const columns = Math.floor((width * ratio) / cellWidth);
    const rows = Math.floor((height * ratio) / (2 * cellWidth));
    const { canvas } = this;
    canvas.style.left = `${Math.floor((width * ratio - columns * cellWidth) / 2) / ratio}px`;
    canvas.style.width = `${(columns * cellWidth) / ratio}px`;
    canvas.style.height = `${(rows * 2 * cellWidth) / ratio}px`;
    if (cellWidth === this.cellWidth && columns === this.columns && rows === this.rows) return;
    [this.cellWidth, this.columns, this.rows] = [cellWidth, columns, rows];
    this.painted = undefined;
    canvas.width = columns * cellWidth;
    canvas.height = rows * 2 * cellWidth;
    // The text lies over its picture, so that a search marks the right place.
    this.text.style.font = `${cellWidth / ratio / ADVANCE}px/${(2 * cellWidth) / ratio}px ${FONTS}`;
  }

  /** The cell at a place in the window, or the nearest one. */
  cellAt(clientX: number, clientY: number): { x: number; y: number } {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    const along = (share: number, cells: number) =>
      Math.max(0, Math.min(cells - 1, Math.floor(share * cells) || 0));
    return {
      x: along((clientX - left) / width, this.columns),
      y: along((clientY - top) / height, this.rows),
    };
  }

  paint(symbols: string[], styles: Uint32Array): void {
    const lines = [];
    for (let row = 0; row < this.rows; row++) {
      const [first, end] = [row * this.columns, (row + 1) * this.columns];
      const rowSymbols = symbols.slice(first, end);
      const rowStyles = styles.subarray(first * NUMBERS_PER_CELL, end * NUMBERS_PER_CELL);
      const isPainted =
        rowSymbols.every((symbol, at) => symbol === this.painted?.symbols[first + at]) &&
        rowStyles.every((part, at) => part === this.painted?.styles[first * NUMBERS_PER_CELL + at]);
      if (!isPainted) this.paintRow(row, rowSymbols, rowStyles);
      // Half blocks only paint, and a screen reader would name each of them.
      lines.push(rowSymbols.join("").replace(/[▀▄█]/g, " ").trimEnd());
    }
    this.painted = { symbols, styles };
    const text = lines.join("\n");
    if (this.text.textContent !== text) this.text.textContent = text;
  }

  private paintRow(row: number, symbols: string[], styles: Uint32Array): void {
    const { pen, cellWidth } = this;
    const [y, height] = [row * 2 * cellWidth, 2 * cellWidth];
    const style = (column: number, part: number) => styles[column * NUMBERS_PER_CELL + part] ?? 0;
    pen.save();
    pen.beginPath();
    pen.rect(0, y, this.canvas.width, height);
    pen.clip();
    let start = 0;
    for (let column = 1; column <= symbols.length; column++) {
      if (column < symbols.length && style(column, 1) === style(start, 1)) continue;
      pen.fillStyle = cssColor(style(start, 1));
      pen.fillRect(start * cellWidth, y, (column - start) * cellWidth, height);
      start = column;
    }
    symbols.forEach((symbol, column) => {
      if (symbol === " " || symbol === "") return;
      const width = symbols[column + 1] === "" ? 2 * cellWidth : cellWidth;
      const box = { x: column * cellWidth, y, width, height };
      pen.fillStyle = cssColor(style(column, 0));
      if (!drawShape(pen, symbol, box)) this.write(symbol, style(column, 2), box);
    });
    pen.restore();
  }

  private write(symbol: string, flags: number, { x, y, width, height }: Box): void {
    const { pen, cellWidth } = this;
    pen.font = `${flags & BOLD ? "bold " : ""}${cellWidth / ADVANCE}px ${FONTS}`;
    pen.textAlign = "center";
    // A sign from another font may be wider than its cell. It may spill a little, and is then squeezed.
    pen.fillText(symbol, x + width / 2, y + Math.round(0.77 * height), 1.25 * width);
    if (flags & UNDERLINED)
      pen.fillRect(x, y + Math.round(0.9 * height), width, Math.ceil(width / 10));
  }
}
