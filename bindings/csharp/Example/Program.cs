using System;
using QuarryMaps;

var example = Map.FromText("######\n#....#\n#.##.#\n#....#\n######");
using var model = Quarry.Learn(example);
var request = new GenerateRequest { Width = 12, Height = 8, Seed = 1, Rules = { "walk" } };
Map level = model.Generate(request).Map;
Console.WriteLine(level); // level[x, y] is a place in level.Names
