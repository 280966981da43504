using System;
using System.Collections.Generic;
using System.Globalization;
using System.Text;

namespace QuarryMaps
{
    /// <summary>Reads an answer. It takes only what the library writes: sound JSON with no spaces between its parts.</summary>
    internal sealed class JsonReader
    {
        private readonly string text;
        private int at;

        public JsonReader(string text) => this.text = text;

        /// <summary>Steps into an object or an array.</summary>
        public void Open() => at++;

        /// <summary>Returns the object's next key, or steps out of it and returns null.</summary>
        public string? NextKey()
        {
            if (!HasMore())
            {
                return null;
            }
            string key = ReadString();
            at++;
            return key;
        }

        public bool TakeNull() => text[at] == 'n' && !Word().IsEmpty;

        public bool ReadBool()
        {
            bool value = text[at] == 't';
            at += value ? "true".Length : "false".Length;
            return value;
        }

        /// <summary>Reads a number by hand, since a state is mostly numbers, and Mono's int.Parse is slow.</summary>
        public int ReadInt()
        {
            int sign = 1;
            if (text[at] == '-')
            {
                sign = -1;
                at++;
            }
            int value = 0;
            while (text[at] is >= '0' and <= '9')
            {
                value = checked((10 * value) + (sign * (text[at++] - '0')));
            }
            return value;
        }

        public long ReadLong() => long.Parse(Word(), NumberStyles.AllowLeadingSign, CultureInfo.InvariantCulture);

        public ulong ReadULong() => ulong.Parse(Word(), NumberStyles.None, CultureInfo.InvariantCulture);

        public double ReadDouble() => double.Parse(Word(), NumberStyles.Float, CultureInfo.InvariantCulture);

        public byte[] ReadBytes() => Convert.FromBase64String(ReadString());

        public IntRange ReadRange() => text[at] == '"' ? (IntRange)ReadString() : ReadInt();

        public string ReadString()
        {
            StringBuilder? unescaped = null;
            int start = ++at;
            while (text[at] != '"')
            {
                if (text[at] == '\\')
                {
                    unescaped ??= new StringBuilder();
                    unescaped.Append(text, start, at - start).Append(ReadEscape());
                    start = at;
                }
                else
                {
                    at++;
                }
            }
            string rest = text[start..at++];
            return unescaped?.Append(rest).ToString() ?? rest;
        }

        public Cell ReadCell()
        {
            at++;
            int x = ReadInt();
            at++;
            int y = ReadInt();
            at++;
            return new Cell(x, y);
        }

        /// <summary>Reads a cell of a solution, where a vertex is a bare number and a piece that has gone is null.</summary>
        public Cell? ReadSpot()
        {
            if (TakeNull())
            {
                return null;
            }
            return text[at] == '[' ? ReadCell() : new Cell(ReadInt(), 0);
        }

        public (TFirst, TSecond) ReadPair<TFirst, TSecond>(Func<JsonReader, TFirst> first, Func<JsonReader, TSecond> second)
        {
            at++;
            TFirst one = first(this);
            at++;
            TSecond other = second(this);
            at++;
            return (one, other);
        }

        public void ReadInto<T>(List<T> items, Func<JsonReader, T> read)
        {
            Open();
            while (HasMore())
            {
                items.Add(read(this));
            }
        }

        public List<T> ReadList<T>(Func<JsonReader, T> read)
        {
            var items = new List<T>();
            if (!TakeNull())
            {
                ReadInto(items, read);
            }
            return items;
        }

        public void ReadInto<T>(Dictionary<string, T> entries, Func<JsonReader, T> read)
        {
            Open();
            while (NextKey() is string key)
            {
                entries[key] = read(this);
            }
        }

        /// <summary>Returns the JSON of the next value, whatever its type.</summary>
        public string ReadRaw()
        {
            int start = at;
            Skip();
            return text[start..at];
        }

        public void Skip()
        {
            switch (text[at])
            {
                case '{':
                    Open();
                    while (NextKey() != null)
                    {
                        Skip();
                    }
                    break;
                case '[':
                    Open();
                    while (HasMore())
                    {
                        Skip();
                    }
                    break;
                case '"':
                    ReadString();
                    break;
                default:
                    Word();
                    break;
            }
        }

        /// <summary>Steps over a comma, or out of the object or array if it has ended.</summary>
        private bool HasMore()
        {
            char next = text[at];
            if (next is ',' or '}' or ']')
            {
                at++;
            }
            return next is not ('}' or ']');
        }

        /// <summary>Takes a number, true, false or null.</summary>
        private ReadOnlySpan<char> Word()
        {
            int start = at;
            while (text[at] is not (',' or '}' or ']'))
            {
                at++;
            }
            return text.AsSpan(start, at - start);
        }

        private char ReadEscape()
        {
            char kind = text[at + 1];
            at += kind == 'u' ? 6 : 2;
            return kind switch
            {
                'u' => (char)int.Parse(text.AsSpan(at - 4, 4), NumberStyles.HexNumber, CultureInfo.InvariantCulture),
                'b' => '\b',
                'f' => '\f',
                'n' => '\n',
                'r' => '\r',
                't' => '\t',
                _ => kind,
            };
        }
    }
}
