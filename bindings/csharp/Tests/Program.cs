using System;
using System.Diagnostics;
using System.Globalization;
using System.Linq;
using System.Reflection;

namespace QuarryMaps.Tests
{
    /// <summary>Runs the tests; or with "serve" the driver of the shared cases; or with "speed" the benchmark.</summary>
    internal static class Program
    {
        private static int Main(string[] args)
        {
            // Numbers are written and read alike in every culture.
            var culture = (CultureInfo)CultureInfo.InvariantCulture.Clone();
            culture.NumberFormat.NumberDecimalSeparator = ",";
            culture.NumberFormat.NegativeSign = "\u2212";
            CultureInfo.CurrentCulture = culture;

            switch (args.FirstOrDefault())
            {
                case "serve":
                    Driver.Serve();
                    return 0;
                case "speed":
                    PrintSpeed();
                    return 0;
                default:
                    return typeof(Checks).GetMethods(BindingFlags.Public | BindingFlags.Static).Count(Fails);
            }
        }

        private static bool Fails(MethodInfo test)
        {
            try
            {
                test.Invoke(null, null);
                Console.WriteLine("ok   " + test.Name);
                return false;
            }
            catch (TargetInvocationException e)
            {
                Console.WriteLine("FAIL " + test.Name + ": " + e.InnerException);
                return true;
            }
        }

        /// <summary>Prints the CPU microseconds of calls that have next to no work. docs/benchmarks.md has the method.</summary>
        private static void PrintSpeed()
        {
            using var match = Quarry.Match(new MatchRequest
            {
                Map = Map.FromCells(8, 8, (x, y) => "."),
                Pursuer = { new Piece { Start = (0, 0) }, new Piece { Start = (1, 0) } },
                Evader = { new Piece { Start = (7, 7) } },
                NoHistory = true,
            });
            double version = Microseconds(() => Quarry.Version());
            double turn = Microseconds(() =>
            {
                match.Move((0, 0), (1, 0));
                match.Move((7, 7));
            });
            double view = Microseconds(() => match.View());
            var edit = new EditRequest { Edits = { new Edit { Kind = "turn", Side = "pursuers", Facing = 90 } } };
            double edited = Microseconds(() => match.Edit(edit));
            FormattableString times = $"C#: version {version:F1}, move {turn / 2:F1}, view {view:F1}, edit {edited:F1}";
            Console.WriteLine(FormattableString.Invariant(times));
        }

        private static double Microseconds(Action work)
        {
            const int Calls = 10000; // the clock of a process ticks slowly
            double Round(int round)
            {
                TimeSpan start = Process.GetCurrentProcess().TotalProcessorTime;
                for (int i = 0; i < Calls; i++)
                {
                    work();
                }
                return (Process.GetCurrentProcess().TotalProcessorTime - start).TotalMilliseconds * 1000 / Calls;
            }
            return Enumerable.Range(0, 11).Select(Round).OrderBy(time => time).ElementAt(5);
        }
    }
}
