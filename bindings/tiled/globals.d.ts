/** The path of the script that Tiled is loading. Tiled's own types leave it out. */
declare const __filename: string;
