// The signs for what a cell means: solid, deadly, a start, an exit and so on. They are those of quarry check --out.

import type { Cell, Sign } from "./api";

/** Returns the bits that stand for some kinds of cell. */
export function kindsNamed(signs: Sign[], ...names: string[]): number {
  return signs.reduce((kinds, { name }, i) => (names.includes(name) ? kinds | (1 << i) : kinds), 0);
}

export function signsOf(signs: Sign[], kinds: number): Sign[] {
  return signs.filter((_, i) => (kinds >> i) & 1);
}

/** Draws a sign's shapes in a square round a point. */
export function drawShapes(context: CanvasRenderingContext2D, sign: Sign, [x, y]: Cell, size: number): void {
  for (const { points, color, width } of sign.shapes) {
    context.beginPath();
    for (const [u, v] of points) context.lineTo(x + (u - 0.5) * size, y + (v - 0.5) * size);
    if (points.length === 1)
      context.arc(x + (points[0][0] - 0.5) * size, y + (points[0][1] - 0.5) * size, (width * size) / 2, 0, 2 * Math.PI);
    Object.assign(context, { fillStyle: color, strokeStyle: color, lineWidth: width * size, lineCap: "round", lineJoin: "round" });
    if (width > 0 && points.length > 1) context.stroke();
    else context.fill();
  }
}

/** Draws a sign as a badge, which shows on any art. */
export function drawBadge(context: CanvasRenderingContext2D, sign: Sign, [x, y]: Cell, size: number): void {
  context.beginPath();
  context.roundRect(x - size / 2, y - size / 2, size, size, size / 4);
  Object.assign(context, { strokeStyle: "#fff", lineWidth: size / 6 }).stroke();
  for (const fillStyle of [sign.tint.endsWith("00") ? "#566271" : "#fff", sign.tint]) Object.assign(context, { fillStyle }).fill();
  drawShapes(context, sign, [x, y], size);
}

/** Returns a sign for a button or a list. */
export function iconOf(signs: Sign[], name: string): HTMLCanvasElement | undefined {
  const sign = signs.find((one) => one.name === name);
  const canvas = Object.assign(document.createElement("canvas"), { width: 40, height: 40, className: "icon" });
  if (sign) drawBadge(canvas.getContext("2d") as CanvasRenderingContext2D, sign, [20, 20], 36);
  return sign && canvas;
}
