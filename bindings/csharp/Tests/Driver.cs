using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text;
using System.Text.RegularExpressions;

namespace QuarryMaps.Tests
{
    /// <summary>Answers requests as "quarry serve" does, but through the typed methods and classes. It is for the shared cases.</summary>
    internal static class Driver
    {
        private static readonly Dictionary<string, Resource> held = new();
        private static readonly string[] kinds = { "model", "world", "match" };

        /// <summary>The calls that C# offers as Dispose, CancellationToken and IProgress.</summary>
        private static readonly string[] untyped = { "free", "cancel", "progress" };

        public static void Serve()
        {
            using var input = new StreamReader(Console.OpenStandardInput(), Encoding.UTF8);
            using var output = new StreamWriter(Console.OpenStandardOutput()) { AutoFlush = true };
            while (input.ReadLine() is string line)
            {
                output.WriteLine(Answer(Regex.Replace(line, @"(""(?:[^""\\]|\\.)*"")|\s", "$1")));
            }
        }

        private static string Answer(string line)
        {
            var fields = Reflected.Fields(line);
            string id = fields.Remove("id", out string? given) ? given : "null";
            fields.Remove("progress");
            try
            {
                fields.Remove("call", out string name);
                name = name.Trim('"');
                return untyped.Contains(name) ? Quarry.Call(line) : $"{{\"id\":{id},\"result\":{ThroughClasses(name, fields)}}}";
            }
            catch (TargetInvocationException e) when (e.InnerException is QuarryException error)
            {
                var failure = new { Status = (int)error.Status, error.Message, error.File, error.Line, error.Cells };
                return $"{{\"id\":{id},\"error\":{Reflected.Write(failure, false)}}}";
            }
            catch (SystemException)
            {
                // The classes cannot say this request, so it must be one that the library refuses.
                string answer = Quarry.Call(line);
                if (Reflected.Fields(answer).ContainsKey("error"))
                {
                    return answer;
                }
                throw;
            }
        }

        private static string ThroughClasses(string name, Dictionary<string, string> fields)
        {
            string? kind = kinds.FirstOrDefault(fields.ContainsKey);
            Resource? owner = kind != null && fields.Remove(kind, out string handle) ? held[handle] : null;
            string methodName = name == "save_" + kind ? "ToFile" : Reflected.PascalCase(name);
            MethodInfo method = (owner?.GetType() ?? typeof(Quarry)).GetMethods()
                .Where(m => m.Name == methodName).OrderBy(m => m.GetParameters().Any(p => p.Name == "request")).Last();
            object?[] arguments = method.GetParameters()
                .Select(p => p.IsOptional ? Type.Missing : Reflected.Fill(p.ParameterType, fields)).ToArray();
            if (arguments.Length == 0 && fields.Count > 0)
            {
                throw new ArgumentException("the call takes no fields");
            }
            object result = method.Invoke(owner, arguments);

            if (result is Resource made)
            {
                held[FormattableString.Invariant($"{made.Handle}")] = made;
                owner = made;
                result = made is Match match ? match.State : made;
            }
            string json = Reflected.Write(result is FileData file ? new { File = file } : result, fields.ContainsKey("graph"));
            if (result is Resource or MatchState)
            {
                json = FormattableString.Invariant($"{json[..^1]},\"{owner!.GetType().Name.ToLowerInvariant()}\":{owner.Handle}}}");
            }
            return json;
        }
    }
}
