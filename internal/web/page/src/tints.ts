// The marks that a cell can carry. They differ in pattern or lightness, and not only in hue.

export type Rgb = [number, number, number];

export const colors = { pursuer: "#0072b2", evader: "#d55e00", path: "#0072b2", ink: "#16202b", paper: "#ffffff" };

export const Tint = {
  None: 0,
  Locked: 1,
  Selected: 2,
  Both: 3,
  Fault: 4,
  Watched: 5,
  Move: 6,
  Territory: 7,
  Blank: 8,
  Forever: 9,
  GetsOut: 10,
  Heat: 11, // and all up to Fog
  Fog: 32, // it is added to another tint, which then shows through it
};
export const tintCount = 2 * Tint.Fog;

/** Returns the tint for a part from 0 to 1, which grows darker with it. */
export function heat(part: number): number {
  return Tint.Heat + Math.round(part * (Tint.Fog - Tint.Heat - 1));
}

function underFog([color, opacity]: [Rgb, number]): [Rgb, number] {
  const [fog, thickness] = [[30, 42, 74], 0.66];
  const shows = opacity * (1 - thickness);
  return [color.map((part, i) => (part * shows + fog[i] * thickness) / (shows + thickness)) as Rgb, shows + thickness];
}

/** Returns a tint's colour and opacity at a point of a cell, whose sides are 1 long. */
export function tintAt(tint: number, x: number, y: number): [Rgb, number] {
  if (tint >= Tint.Fog) return underFog(tintAt(tint - Tint.Fog, x, y));
  const stripe = (x + y) % 0.5 < 0.16;
  const edge = Math.max(Math.abs(x - 0.5), Math.abs(y - 0.5)) > 0.36;
  switch (tint) {
    case Tint.None:
      return [[0, 0, 0], 0];
    case Tint.Locked:
    case Tint.Both:
      return stripe ? [[240, 228, 66], 0.8] : tint === Tint.Both ? [[40, 140, 240], 0.25] : [[22, 32, 43], 0.15];
    case Tint.Selected:
      return [[40, 140, 240], 0.2];
    case Tint.Fault:
      return edge ? [[255, 255, 255], 0.9] : [[213, 60, 0], 0.9];
    case Tint.Watched:
      return [[255, 221, 51], 0.5];
    case Tint.Move:
      return [[0, 158, 115], 0.55];
    case Tint.Territory:
      return [[213, 94, 0], 0.25];
    case Tint.Blank:
      return [edge ? [190, 197, 206] : [205, 211, 219], 1];
    case Tint.Forever:
      return [[110, 60, 130], 1];
    case Tint.GetsOut:
      return [[0, 110, 80], 1];
  }
  const part = (tint - Tint.Heat) / (Tint.Fog - Tint.Heat - 1);
  return [[255 - 31 * part, 251 - 153 * part, 224 - 177 * Math.sqrt(part)], 1];
}
