using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Text.RegularExpressions;

namespace QuarryMaps.Tests
{
    /// <summary>Turns JSON into the package's classes and back through their public properties, apart from the generated code.</summary>
    internal static class Reflected
    {
        public static string PascalCase(string key) => Regex.Replace(key, "(?:^|_)(.)", found => found.Groups[1].Value.ToUpperInvariant());

        /// <summary>Returns the JSON of each field of an object.</summary>
        public static Dictionary<string, string> Fields(string json)
        {
            var fields = new Dictionary<string, string>();
            new JsonReader(json).ReadInto(fields, reader => reader.ReadRaw());
            return fields;
        }

        public static object Fill(Type type, Dictionary<string, string> fields)
        {
            object value = Activator.CreateInstance(type);
            foreach (var (key, json) in fields)
            {
                PropertyInfo property = type.GetProperties().First(p => KeyOf(p) == key);
                bool isLegendObject = key == "legend" && json[0] == '{';
                property.SetValue(value, isLegendObject ? json : Read(property.PropertyType, json));
            }
            return value;
        }

        public static string Write(object? value, bool onGraph)
        {
            string Join(IEnumerable items) => "[" + string.Join(",", items.Cast<object?>().Select(item => Write(item, onGraph))) + "]";
            return value switch
            {
                null => "null",
                bool flag => flag ? "true" : "false",
                string text => Quote(text),
                IntRange range => Quote(range.ToString()),
                byte[] bytes => Quote(Convert.ToBase64String(bytes)),
                double number => number.ToString("R", CultureInfo.InvariantCulture),
                ITuple pair => Join(new[] { pair[0], pair[1] }),
                IFormattable number => number.ToString(null, CultureInfo.InvariantCulture),
                Cell cell => Join(new[] { cell.X, cell.Y }),
                List<Cell?> spots when onGraph => Join(spots.Select(spot => spot?.X)),
                IEnumerable items => Join(items),
                _ => WriteObject(value, onGraph),
            };
        }

        private static string WriteObject(object value, bool onGraph)
        {
            var properties = value.GetType().GetProperties().Where(p => p.GetIndexParameters().Length == 0 && p.Name != "Handle");
            string Field(PropertyInfo p) => p.Name == "Legend" ? (string)p.GetValue(value) : Write(p.GetValue(value), onGraph);
            return "{" + string.Join(",", properties.Select(p => Quote(KeyOf(p)) + ":" + Field(p))) + "}";
        }

        private static string KeyOf(PropertyInfo property)
        {
            Type type = property.DeclaringType;
            string name = (type.Name, property.Name) is ("Rule" or "Edit", "Kind") or ("Cost", "Value") ? type.Name : property.Name;
            return Regex.Replace(name, "(?<=[a-z])[A-Z0-9]", "_$0").ToLowerInvariant();
        }

        private static string Quote(string text)
        {
            var json = new JsonWriter();
            json.Write(text);
            return json.ToString();
        }

        private static object Read(Type type, string json)
        {
            type = Nullable.GetUnderlyingType(type) ?? type;
            Type[] parts = type.GetGenericArguments();
            var reader = new JsonReader(json + "]");
            switch (json[0])
            {
                case '"' when type == typeof(byte[]):
                    return reader.ReadBytes();
                case '"':
                    return type == typeof(IntRange) ? (IntRange)reader.ReadString() : (object)reader.ReadString();
                case '{' when parts.Length == 0:
                    return Fill(type, Fields(json));
                case '{':
                    return Fields(json).ToDictionary(entry => entry.Key, entry => (double)Read(parts[1], entry.Value));
                case '[' when type.IsValueType:
                    Type item = parts.FirstOrDefault() ?? typeof(int);
                    return Activator.CreateInstance(type, reader.ReadList(r => Read(item, r.ReadRaw())).ToArray());
                case '[':
                    var list = (IList)Activator.CreateInstance(type);
                    reader.ReadList(r => list.Add(Read(parts[0], r.ReadRaw())));
                    return list;
                case var _ when type == typeof(IntRange):
                    return reader.ReadRange();
                default:
                    return Convert.ChangeType(json, type, CultureInfo.InvariantCulture);
            }
        }
    }
}
