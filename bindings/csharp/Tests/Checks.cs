using System;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;

namespace QuarryMaps.Tests
{
    /// <summary>Each public method is a test of what the shared cases do not reach.</summary>
    internal static class Checks
    {
        private const string Room = "######\n#....#\n#.##.#\n#....#\n######";
        private const string Ends = @"{""tiles"": {""#"": [""solid""], ""."": [], ""S"": [""start""], ""G"": [""goal""]}}";

        public static void AMapCanBeEditedAndSentBack()
        {
            Map map = Quarry.Read(new ReadRequest { Map = Map.FromText("S.#G"), Legend = Ends }).Map;
            Equal(true, map.HasTag(2, 0, "solid"));
            Equal(false, Quarry.Check(map, "walk").Playable);
            map[2, 0] = map.Names.IndexOf(".");
            Equal("S..G", map.ToString());
            Equal("0,0 1,0 2,0 3,0", string.Join(" ", Quarry.Check(map, new Rule("walk") { Length = new IntRange(null, 3) }).Path));
            Equal(false, Quarry.Check(map, new Rule("walk") { Length = "..2" }).Playable);
            map.Objects.Add(new MapObject("crate", (1, 0), (1, 0)) { Tags = { "solid" } });
            Equal((true, false), (map.HasTag(1, 0, "solid"), Quarry.Check(map, "walk").Playable));
            Throws<ArgumentOutOfRangeException>(() => map.NameAt(4, 0));
        }

        public static void AnyTextSurvivesTheJourney()
        {
            string[] names = { "\"q\\", "a\tb\n\u0001\0", "é森\u2028", "\U0001F9F1", "<,:[{" };
            Map map = Quarry.Read(new ReadRequest { Map = Map.FromCells(names.Length, 1, (x, y) => names[x]) }).Map;
            Equal(string.Join("|", names), string.Join("|", map.Names));
        }

        public static void NumbersKeepTheirDigits()
        {
            using var model = Quarry.Learn(Map.FromText(Room));
            Equal(ulong.MaxValue, model.Generate(new GenerateRequest { Seed = ulong.MaxValue, Weights = { ["#"] = 0.5 } }).Seed);
            Throws<ArgumentOutOfRangeException>(() => model.Generate(new GenerateRequest { Weights = { ["#"] = double.NaN } }));
        }

        public static void AModelsFileOpensAgain()
        {
            using var model = Quarry.Learn(Map.FromText(Room));
            string folder = Path.Combine(Path.GetTempPath(), Path.GetRandomFileName());
            using var loaded = Quarry.LoadModel(new FileData { Name = model.ToFile("room.model").Write(folder) });
            Directory.Delete(folder, true);
            Equal(model.Generate().Map.ToString(), loaded.Generate().Map.ToString());
        }

        public static void ErrorsHaveTheirKindAndPlace()
        {
            var wrong = Throws<QuarryException>(() => Quarry.Read(Map.FromText("##\n#\n", "a.txt")));
            Equal<(FailureStatus, string?, int?)>((FailureStatus.BadInput, "a.txt", 2), (wrong.Status, wrong.File, wrong.Line));
            using var model = Quarry.Learn(Map.FromText("#.\n.#"));
            var impossible = Throws<QuarryException>(() => model.Generate(new GenerateRequest { Pins = Map.FromText("##") }));
            Equal((FailureStatus.Impossible, 2), (impossible.Status, impossible.Cells.Count));
            Throws<QuarryException>(() => Quarry.Check(new CheckRequest()));
        }

        public static void HandlesAreFreed()
        {
            var model = Quarry.Learn(Map.FromText(Room));
            model.Dispose();
            model.Dispose();
            Throws<ObjectDisposedException>(() => model.Generate());

            long dropped = 0;
            var thread = new Thread(() => dropped = Quarry.Learn(Map.FromText(Room)).Handle); // Mono keeps what any stack points to
            thread.Start();
            thread.Join();
            GC.Collect();
            GC.WaitForPendingFinalizers();
            foreach (long handle in new[] { model.Handle, dropped })
            {
                string answer = Quarry.Call($"{{\"call\":\"generate\",\"model\":{handle}}}");
                Equal(true, answer.Contains("has been freed", StringComparison.Ordinal));
            }
        }

        public static void ALongCallReportsProgressAndCanBeCancelled()
        {
            var endless = new SolveRequest
            {
                Map = Map.FromCells(30, 30, (x, y) => "."),
                Pursuer = { new Piece { Start = (0, 0) }, new Piece { Start = (0, 1) } },
                Evader = { new Piece { Start = (29, 29) } },
                Method = "minimax",
                Budget = long.MaxValue / 2,
            };
            using var source = new CancellationTokenSource();
            var progress = new Progress<Progress>(_ => source.Cancel());
            Equal(source.Token, Throws<OperationCanceledException>(() => Quarry.Solve(endless, progress, source.Token)).CancellationToken);
            Throws<OperationCanceledException>(() => Quarry.Solve(endless, null, source.Token));
        }

        /// <summary>Both runtimes use signals, to stop threads for a collection and to catch a null, and so does Go's.</summary>
        public static void TheTwoRuntimesShareAProcess()
        {
            using var model = Quarry.Learn(Map.FromText(Room));
            string Level(int seed) => model.Generate(new GenerateRequest { Width = 12, Height = 8, Seed = (ulong)seed }).Map.ToString();
            string[] expected = Enumerable.Range(0, 50).Select(Level).ToArray();
            Parallel.For(0, 400, i =>
            {
                Equal(expected[i % 50], Level(i % 50));
                Throws<NullReferenceException>(() => new Map().Text!.Trim());
                GC.Collect(0);
                if (i % 40 == 0)
                {
                    using var child = Process.Start("true");
                    child.WaitForExit();
                }
            });
        }

        private static void Equal<T>(T expected, T found)
        {
            if (!Equals(expected, found))
            {
                throw new InvalidOperationException($"got {found}, want {expected}");
            }
        }

        private static T Throws<T>(Func<object> work) where T : Exception
        {
            try
            {
                work();
            }
            catch (T e)
            {
                return e;
            }
            throw new InvalidOperationException($"no {typeof(T).Name} was thrown");
        }
    }
}
