// Finds Quarry's cells on Tiled's map.

/** @typedef {[number, number]} Cell A cell as Quarry counts it, from the corner of the map's bounds. */
/** @typedef {{x: number, y: number}} Point A cell as Tiled counts it. */

/**
 * Returns the layers of a map or a group, and those within its groups, from the bottom up.
 * @param {TileMap | GroupLayer} parent
 * @returns {Layer[]}
 */
export function layersOf(parent) {
  /** @type {Layer[]} */
  let layers = [];
  for (let i = 0; i < parent.layerCount; i++) {
    const layer = parent.layerAt(i);
    layers = layers.concat(layer.isGroupLayer ? layersOf(/** @type {GroupLayer} */ (layer)) : [layer]);
  }
  return layers;
}

/**
 * Returns the rectangle that Quarry takes as the map. For an infinite map it is the one round the tiles.
 * @param {TileMap} map
 * @returns {rect}
 */
export function boundsOf(map) {
  const layers = /** @type {TileLayer[]} */ (layersOf(map).filter((layer) => layer.isTileLayer));
  if (!map.infinite || layers.length === 0) {
    return Qt.rect(0, 0, map.width, map.height);
  }
  const used = layers[0].region();
  for (const layer of layers) {
    used.add(layer.region());
  }
  return used.boundingRect;
}

/**
 * Returns the cells of a rectangle, row by row.
 * @param {rect} area
 * @returns {Point[]}
 */
export function cellsIn(area) {
  const cells = [];
  for (let y = area.y; y < area.y + area.height; y++) {
    for (let x = area.x; x < area.x + area.width; x++) {
      cells.push({ x, y });
    }
  }
  return cells;
}

/**
 * Returns the selected cells.
 * @param {TileMap} map
 */
export function selectedCells(map) {
  const selection = map.selectedArea.get();
  return cellsIn(boundsOf(map)).filter(({ x, y }) => selection.contains(x, y));
}

/**
 * Selects just some cells, as one undo step, and brings the first into view.
 * @param {TileMap} map
 * @param {Cell[]} cells
 */
export function select(map, cells) {
  const bounds = boundsOf(map);
  const region = map.selectedArea.get();
  region.subtract(region.boundingRect);
  for (const [x, y] of cells) {
    region.add(Qt.rect(bounds.x + x, bounds.y + y, 1, 1));
  }
  map.selectedArea.set(region);
  if (cells.length > 0) {
    const point = map.tileToScreen(bounds.x + cells[0][0], bounds.y + cells[0][1]);
    tiled.mapEditor.currentMapView.centerOn(point.x, point.y);
  }
}
