// A second extension, which uses Quarry's as a designer would. It does the steps in the JSON file that
// STEPS names, and writes what happened beside that.

const editor = tiled;
const path = new Process().getEnv("STEPS");
let said = [];
let clickIssue;

// Tiled keeps its Console to itself, so what is said there is noted on the way.
const listeners = {
  log: (text) => said.push(text),
  warn: (text, click) => {
    said.push(`warning: ${text}`);
    clickIssue = click;
  },
  error: (text) => said.push(`error: ${text}`),
};
tiled = new Proxy(
  {},
  {
    get: (_, name) => listeners[name] || editor[name],
    set: (_, name, value) => Reflect.set(editor, name, value),
  },
);

const verbs = {
  open: (file) => editor.open(file),
  select: ([x, y, width, height]) => editor.activeAsset.selectedArea.set(Qt.rect(x, y, width, height)),
  set: ([name, value]) => editor.activeAsset.setProperty(name, value),
  setFile: ([name, file]) => editor.activeAsset.setProperty(name, editor.filePath(file)),
  paint: ([name, id, cells]) => {
    const map = editor.activeAsset;
    const edit = map.layers.find((layer) => layer.name === name).edit();
    for (const [x, y] of cells) {
      edit.setTile(x, y, map.tilesets[0].tile(id));
    }
    edit.apply();
  },
  unbound: ([x, y]) => {
    const map = editor.activeAsset;
    map.infinite = true;
    for (const layer of map.layers) {
      if (layer.isTileLayer) {
        move(layer, x, y);
      }
      for (const object of layer.objects || []) {
        object.pos = Qt.point(object.x + x * map.tileWidth, object.y + y * map.tileHeight);
      }
    }
  },
  addObject: (name) => editor.activeAsset.layers.find((layer) => layer.name === name).addObject(new MapObject("by hand")),
  clickIssue: () => clickIssue(),
  close: () => editor.close(editor.activeAsset),
  trigger: (action) => editor.trigger(action),
  write: (file) => editor.mapFormat("tmx").write(editor.activeAsset, file),
};

/** Moves the tiles of a layer up and to the left. */
function move(layer, dx, dy) {
  const edit = layer.edit();
  for (let y = dy; y < layer.map.height; y++) {
    for (let x = dx; x < layer.map.width; x++) {
      edit.setTile(x, y, layer.tileAt(x - dx, y - dy));
    }
  }
  edit.apply();
}

function selection() {
  const cells = [];
  const map = editor.activeAsset;
  for (const r of map ? map.selectedArea.get().rects : []) {
    for (let i = 0; i < r.width * r.height; i++) {
      cells.push([r.x + (i % r.width), r.y + Math.floor(i / r.width)]);
    }
  }
  return cells;
}

function run(step) {
  said = [];
  try {
    verbs[step.do](step.with);
  } catch (error) {
    said.push(`the step failed: ${error}`);
  }
  const { fileName, modified } = editor.activeAsset;
  return { said: said.join("\n"), selected: selection(), file: fileName, modified };
}

// The editor is ready once it has opened the map on its command line.
let begun = false;
editor.activeAssetChanged.connect(() => {
  if (begun) {
    return;
  }
  begun = true;
  Qt.callLater(() => {
    const outcomes = JSON.parse(new TextFile(path, TextFile.ReadOnly).readAll()).map(run);
    const file = new TextFile(`${path}.done`, TextFile.WriteOnly);
    file.write(JSON.stringify(outcomes));
    file.commit();
  });
});
