using System;
using System.Collections.Generic;

namespace QuarryMaps
{
    /// <summary>Why a request failed. The numbers are the command's exit statuses.</summary>
    public enum FailureStatus
    {
        /// <summary>Quarry has proved that the request cannot be met.</summary>
        Impossible = 1,

        /// <summary>The request or one of its files is wrong.</summary>
        BadInput = 2,

        /// <summary>A budget or a limit was reached, so the answer is unknown.</summary>
        Unknown = 3,
    }

    /// <summary>A request failed. The message gives the cause, and how to mend it.</summary>
    public sealed class QuarryException : Exception
    {
        internal QuarryException(Failure failure) : base(failure.Message)
        {
            Status = (FailureStatus)failure.Status;
            File = failure.File;
            Line = failure.Line;
            Cells = failure.Cells;
        }

        /// <summary>The kind of failure.</summary>
        public FailureStatus Status { get; }

        /// <summary>The file that is wrong, if any.</summary>
        public string? File { get; }

        /// <summary>The line of that file, counted from 1.</summary>
        public int? Line { get; }

        /// <summary>The cells that make the request impossible, if any.</summary>
        public IReadOnlyList<Cell> Cells { get; }
    }
}
