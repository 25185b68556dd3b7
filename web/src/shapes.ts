// Blocks, box lines and Braille dots. A font's own leave seams between cells, so they are drawn
// from rectangles on whole pixels.

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** The weight of each arm: up, right, down and left. 1 is light, and 2 heavy. */
const LINES: Record<string, string> = {
  "─": "0101",
  "━": "0202",
  "│": "1010",
  "┃": "2020",
  "┌": "0110",
  "┐": "0011",
  "└": "1100",
  "┘": "1001",
  "┏": "0220",
  "┓": "0022",
  "┗": "2200",
  "┛": "2002",
  "├": "1110",
  "┤": "1011",
  "┬": "0111",
  "┴": "1101",
  "┼": "1111",
  "╴": "0001",
  "╵": "1000",
  "╶": "0100",
  "╷": "0010",
};

/** The way that each rounded corner's arms go: across, and then down. */
const CORNERS: Record<string, [number, number]> = {
  "╭": [1, 1],
  "╮": [-1, 1],
  "╰": [1, -1],
  "╯": [-1, -1],
};

const SHADES: Record<string, number> = { "░": 0.25, "▒": 0.5, "▓": 0.75 };
const LOWER_BLOCKS = "▁▂▃▄▅▆▇█";
const BRAILLE = 0x2800;
/** The column and row of each bit of a Braille pattern. */
const DOTS = [
  [0, 0],
  [0, 1],
  [0, 2],
  [1, 0],
  [1, 1],
  [1, 2],
  [0, 3],
  [1, 3],
] as const;

/** Draws a symbol in the current fill colour, and says whether it is one of these shapes. */
export function drawShape(pen: CanvasRenderingContext2D, symbol: string, box: Box): boolean {
  const { x, y, width, height } = box;
  const eighths = LOWER_BLOCKS.indexOf(symbol) + 1;
  const dots = symbol.charCodeAt(0) - BRAILLE;
  const [arms, corner, shade] = [LINES[symbol], CORNERS[symbol], SHADES[symbol]];
  if (eighths > 0) {
    const filled = Math.round((height * eighths) / 8);
    pen.fillRect(x, y + height - filled, width, filled);
  } else if (symbol === "▀") {
    pen.fillRect(x, y, width, height / 2);
  } else if (shade) {
    pen.globalAlpha = shade;
    pen.fillRect(x, y, width, height);
    pen.globalAlpha = 1;
  } else if (arms) {
    drawArms(pen, [...arms].map(Number), box);
  } else if (corner) {
    drawCorner(pen, corner, box);
  } else if (symbol === "╌" || symbol === "╎") {
    drawDashes(pen, symbol === "╌", box);
  } else if (dots >= 0 && dots < 256) {
    drawDots(pen, dots, box);
  } else {
    return false;
  }
  return true;
}

/** A line's thickness, and the corner of the square where lines of that weight cross. */
function crossing({ x, y, width, height }: Box, weight: number) {
  const size = weight * Math.max(1, Math.round(width / 8));
  return {
    size,
    left: x + Math.floor((width - size) / 2),
    top: y + Math.floor((height - size) / 2),
  };
}

function drawArms(pen: CanvasRenderingContext2D, arms: number[], box: Box): void {
  const { size, left, top } = crossing(box, Math.max(...arms));
  const [up, right, down, back] = arms;
  if (up) pen.fillRect(left, box.y, size, top + size - box.y);
  if (right) pen.fillRect(left, top, box.x + box.width - left, size);
  if (down) pen.fillRect(left, top, size, box.y + box.height - top);
  if (back) pen.fillRect(box.x, top, left + size - box.x, size);
}

function drawCorner(
  pen: CanvasRenderingContext2D,
  [across, down]: [number, number],
  box: Box,
): void {
  const { size, left, top } = crossing(box, 1);
  const [x, y] = [left + size / 2, top + size / 2];
  const endX = across > 0 ? box.x + box.width : box.x;
  pen.beginPath();
  pen.moveTo(x, down > 0 ? box.y + box.height : box.y);
  pen.arcTo(x, y, endX, y, Math.abs(endX - x));
  pen.lineWidth = size;
  pen.strokeStyle = pen.fillStyle;
  pen.stroke();
}

function drawDashes(pen: CanvasRenderingContext2D, isAcross: boolean, box: Box): void {
  const { size, left, top } = crossing(box, 1);
  // A cell is twice as high as it is wide, so dashes of one length fit once across and twice down.
  const [gap, dash] = [Math.round(box.width / 5), Math.round((3 * box.width) / 5)];
  if (isAcross) {
    pen.fillRect(box.x + gap, top, dash, size);
  } else {
    pen.fillRect(left, box.y + gap, size, dash);
    pen.fillRect(left, box.y + box.width + gap, size, dash);
  }
}

function drawDots(pen: CanvasRenderingContext2D, dots: number, { x, y, width, height }: Box): void {
  const size = Math.ceil(width / 3);
  DOTS.forEach(([column, row], bit) => {
    if (dots & (1 << bit)) {
      pen.fillRect(
        x + Math.round((column * width) / 2),
        y + Math.round((row * height) / 4),
        size,
        size,
      );
    }
  });
}
