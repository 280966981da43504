using System;
using System.Collections.Generic;
using System.Globalization;
using System.Text;

namespace QuarryMaps
{
    /// <summary>Writes a request. Unity has no System.Text.Json, and its builds may strip what reflection needs.</summary>
    internal sealed class JsonWriter
    {
        private readonly StringBuilder text = new StringBuilder(128);

        public override string ToString() => text.ToString();

        public void Open(char bracket) => Next().Append(bracket);

        public void Close(char bracket) => text.Append(bracket);

        public JsonWriter Key(string name)
        {
            Write(name);
            text.Append(':');
            return this;
        }

        public void Null() => Next().Append("null");

        public void Write(bool value) => Next().Append(value ? "true" : "false");

        public void Write(int value) => Write((long)value);

        public void Write(long value) => Next().Append(value.ToString(CultureInfo.InvariantCulture));

        public void Write(ulong value) => Next().Append(value.ToString(CultureInfo.InvariantCulture));

        public void Write(double value)
        {
            if (!double.IsFinite(value))
            {
                throw new ArgumentOutOfRangeException(nameof(value), value, "Quarry takes only finite numbers.");
            }
            Next().Append(value.ToString("G17", CultureInfo.InvariantCulture));
        }

        public void Write(string? value)
        {
            if (value == null)
            {
                Null();
                return;
            }
            Next().Append('"');
            int start = 0;
            for (int i = 0; i < value.Length; i++)
            {
                if (value[i] is < ' ' or '"' or '\\')
                {
                    text.Append(value, start, i - start);
                    text.Append("\\u").Append(((int)value[i]).ToString("x4", CultureInfo.InvariantCulture));
                    start = i + 1;
                }
            }
            text.Append(value, start, value.Length - start).Append('"');
        }

        public void Write(byte[] value) => Write(Convert.ToBase64String(value));

        public void Write(IntRange value) => Write(value.ToString());

        public void Write(Cell value) => Write((value.X, value.Y));

        public void Write((int, int) pair) => WriteList(new[] { pair.Item1, pair.Item2 }, static (json, n) => json.Write(n));

        public void Write((double, double) pair) => WriteList(new[] { pair.Item1, pair.Item2 }, static (json, n) => json.Write(n));

        public void Write(IJsonObject? value)
        {
            if (value == null)
            {
                Null();
                return;
            }
            Open('{');
            value.WriteFields(this);
            Close('}');
        }

        public void WriteList<T>(IEnumerable<T>? items, Action<JsonWriter, T> write)
        {
            Open('[');
            foreach (T item in items ?? Array.Empty<T>())
            {
                write(this, item);
            }
            Close(']');
        }

        public void WriteDictionary<T>(Dictionary<string, T> entries, Action<JsonWriter, T> write)
        {
            Open('{');
            foreach (var entry in entries)
            {
                write(Key(entry.Key), entry.Value);
            }
            Close('}');
        }

        /// <summary>Adds a comma, unless what follows is the first of its list or the value of a key.</summary>
        private StringBuilder Next()
        {
            char last = text.Length == 0 ? '[' : text[^1];
            return last is '[' or '{' or ':' ? text : text.Append(',');
        }
    }

    /// <summary>A request, or a part of one.</summary>
    internal interface IJsonObject
    {
        void WriteFields(JsonWriter json);
    }
}
