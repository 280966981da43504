using System;

namespace QuarryMaps
{
    /// <summary>A place on a map, counted from 0 at the top left. Vertex v of a graph is (v, 0).</summary>
    public readonly struct Cell : IEquatable<Cell>
    {
        /// <summary>Makes a cell.</summary>
        public Cell(int x, int y) => (X, Y) = (x, y);

        /// <summary>The column.</summary>
        public int X { get; }

        /// <summary>The row, which grows downwards.</summary>
        public int Y { get; }

        /// <summary>Lets (x, y) stand for a cell.</summary>
        public static implicit operator Cell((int X, int Y) pair) => new Cell(pair.X, pair.Y);

        /// <summary>Tells whether two cells are the same.</summary>
        public static bool operator ==(Cell left, Cell right) => left.Equals(right);

        /// <summary>Tells whether two cells differ.</summary>
        public static bool operator !=(Cell left, Cell right) => !left.Equals(right);

        /// <summary>Gives the column and the row.</summary>
        public void Deconstruct(out int x, out int y) => (x, y) = (X, Y);

        /// <inheritdoc/>
        public bool Equals(Cell other) => X == other.X && Y == other.Y;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Cell other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => HashCode.Combine(X, Y);

        /// <summary>Returns "x,y", as the command writes a cell.</summary>
        public override string ToString() => FormattableString.Invariant($"{X},{Y}");
    }
}
