using System;
using System.Linq;

namespace QuarryMaps
{
    public sealed partial class Map
    {
        /// <summary>The tile in a cell, as a place in <see cref="Names"/>.</summary>
        public int this[int x, int y]
        {
            get => Tiles[PlaceOf(x, y)];
            set => Tiles[PlaceOf(x, y)] = value;
        }

        /// <summary>Stands for a file on the disk. To learn from, it may be a folder or an LDtk project.</summary>
        public static Map FromFile(string path) => new Map { Name = path };

        /// <summary>Stands for a file's text. The extension of the name tells the format.</summary>
        public static Map FromText(string text, string? name = null) => new Map { Name = name, Text = text };

        /// <summary>Stands for a file's bytes. The extension of the name tells the format.</summary>
        public static Map FromBytes(byte[] bytes, string name) => new Map { Name = name, Bytes = bytes };

        /// <summary>Makes a map by asking for the name of the tile in each cell.</summary>
        public static Map FromCells(int width, int height, Func<int, int, string> nameAt)
        {
            var map = new Map { Width = width, Height = height };
            for (int y = 0; y < height; y++)
            {
                for (int x = 0; x < width; x++)
                {
                    string name = nameAt(x, y);
                    if (!map.Names.Contains(name))
                    {
                        map.Names.Add(name);
                    }
                    map.Tiles.Add(map.Names.IndexOf(name));
                }
            }
            return map;
        }

        /// <summary>Returns the name of the tile in a cell; in a text map, its character.</summary>
        public string NameAt(int x, int y) => Names[this[x, y]];

        /// <summary>Tells whether the tile in a cell, or an object over it, has a tag such as "solid".</summary>
        public bool HasTag(int x, int y, string tag)
        {
            if (Tags.Count != Names.Count)
            {
                throw new InvalidOperationException("Only a map that Quarry gave knows its tags; pass this one through Quarry.Read.");
            }
            return Tags[this[x, y]].Contains(tag) || Objects.Exists(thing => thing.Tags.Contains(tag) && thing.Cells.Contains((x, y)));
        }

        /// <summary>Returns the rows. Commas part the names, unless each is one character.</summary>
        public override string ToString()
        {
            if (Tiles.Count == 0)
            {
                return Text ?? Name ?? "";
            }
            string separator = Names.TrueForAll(name => name.Length == 1) ? "" : ",";
            string Row(int y) => string.Join(separator, Enumerable.Range(0, Width).Select(x => NameAt(x, y)));
            return string.Join("\n", Enumerable.Range(0, Height).Select(Row));
        }

        private int PlaceOf(int x, int y)
        {
            if (x < 0 || x >= Width || y < 0 || y >= Height)
            {
                throw new ArgumentOutOfRangeException(x < 0 || x >= Width ? nameof(x) : nameof(y), $"The map has no cell {x},{y}.");
            }
            return y * Width + x;
        }
    }
}
