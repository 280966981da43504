using System;

namespace QuarryMaps
{
    /// <summary>Bounds on a count: one number, or a text such as "12..14", "12.." or "..14".</summary>
    public readonly struct IntRange
    {
        private readonly string? text;

        private IntRange(string text) => this.text = text;

        /// <summary>Makes bounds that include both ends. Null is no bound.</summary>
        public IntRange(int? least, int? most) => text = FormattableString.Invariant($"{least}..{most}");

        /// <summary>Lets one number stand for its bounds, as the command's flag does.</summary>
        public static implicit operator IntRange(int number) => new IntRange(FormattableString.Invariant($"{number}"));

        /// <summary>Lets a text such as "12..14" stand for its bounds.</summary>
        public static implicit operator IntRange(string text) => new IntRange(text);

        /// <summary>Returns the bounds as the command's flag takes them.</summary>
        public override string ToString() => text ?? "";
    }
}
