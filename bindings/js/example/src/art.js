// The pictures, of 8×8 dots each. A letter is a colour, and a space is clear.

import legend from "../legend.json";

export const tileSize = legend.movement.tile;
const dots = 8;

/** @type {Record<string, string>} */
const colours = {
  g: "#5fae4b", G: "#3c7d3f", b: "#8a5a3c", B: "#6b432e", w: "#d2a261", W: "#9c6f3d", a: "#4f9fdc", A: "#3a7fc0",
  y: "#ffd84a", Y: "#d99a1e", r: "#d9483b", s: "#f2c9a0", k: "#232634", i: "#f4f4f0", n: "#7b8296", N: "#555b70",
  f: "#2f3446", F: "#2a2e3e", u: "#a066d3", U: "#6d3fa0",
};

/** @type {Record<string, string>} */
const pictures = {
  "#": "gggggggg|gGggGggG|GbGGbGGb|bbbbbbbb|bbBbbbbb|bbbbbbBb|bbbbbbbb|bBbbbbbb",
  "# below": "bbbbbbbb|bbbbbBbb|bBbbbbbb|bbbbbbbb|bbbbBbbb|bbbbbbbb|bbBbbbbB|bbbbbbbb",
  "~": "iaaaiiaa|aaaaaaaa|aaAAaaaa|aaaaaaaa|aaaaaAAa|aaaaaaaa|aAaaaaaa|aaaaaaaa",
  "~ below": "aaaaaaaa|aaaaAAaa|aaaaaaaa|aAAaaaaa|aaaaaaaa|aaaaaaAA|aaaaaaaa|aaaAaaaa",
  B: "WWWWWWWW|WWwwwwWW|WwWwwWwW|WwwWWwwW|WwwWWwwW|WwWwwWwW|WWwwwwWW|WWWWWWWW",
  "=": "wwwwwwww|WWWWWWWW| W    W ",
  "^": "| i   i  | i   i  | in  in |iin iin |iin iin |iinNiinN|NNNNNNNN",
  o: "|   yy   |  yiyY  |  yiyY  |  yyyY  |  yyyY  |   YY   ",
  t: "  gggg  | ggggGg |gggGgggG|gGggggGG| GGgGGG |   bB   |   bB   |   bB   ",
  v: "||||  r     | ryr  i |  G  iyi|  G   G ",
  G: " irrrr  | irrrrrr| irrrr  | i      | i      | i      | i      |nnn     ",
  player: "|  u  u  |  uuuu  | uuikik | uuuuuu | yyyyyy | yuuuu  |  U  U  ",
  guard: "   yy   |  iiii  |  ikki  |  iiii  | rrrrrr | srrrrs |  rrrr  |  k  k  ",
  floor: "ffffffff|ffffffff|ffFfffff|ffffffff|ffffffff|ffffffFf|ffffffff|ffffffff",
  wall: "nnnNnnnn|nnnNnnnn|nnnNnnnn|NNNNNNNN|nnnnnnnN|nnnnnnnN|nnnnnnnN|NNNNNNNN",
  gate: "ffggggff|fgkkkkgf|gkkkkkkg|gkkyykkg|gkkyykkg|gkkkkkkg|gkkkkkkg|gkkkkkkg",
};

/** @param {string} name */
export const frameOf = (name) => Object.keys(pictures).indexOf(name);

/**
 * Makes the texture "art", which has a frame for each picture.
 * @param {Phaser.Textures.TextureManager} textures
 */
export function drawArt(textures) {
  const all = Object.values(pictures);
  const sheet = /** @type {Phaser.Textures.CanvasTexture} */ (textures.createCanvas("art", all.length * tileSize, tileSize));
  const dot = tileSize / dots;
  for (const [frame, picture] of all.entries()) {
    for (const [y, row] of picture.split("|").entries()) {
      for (const [x, letter] of [...row].entries()) {
        sheet.context.fillStyle = colours[letter] ?? "transparent";
        sheet.context.fillRect(frame * tileSize + x * dot, y * dot, dot, dot);
      }
    }
    sheet.add(frame, 0, frame * tileSize, 0, tileSize, tileSize);
  }
  sheet.refresh();
}
