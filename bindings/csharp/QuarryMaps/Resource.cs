using System;
using System.Globalization;
using System.Threading;

namespace QuarryMaps
{
    /// <summary>Something that the library holds until it is disposed of, or collected as garbage.</summary>
    public abstract class Resource : IDisposable
    {
        private readonly string kind;
        private int disposed;

        private protected Resource(string kind, long handle)
        {
            this.kind = kind;
            Handle = handle;
        }

        /// <summary>Frees what was not disposed of.</summary>
        ~Resource() => Free();

        /// <summary>Its number in the protocol, for <see cref="Quarry.Call"/>.</summary>
        public long Handle { get; }

        /// <summary>Frees it. Work that is using it goes on to its end.</summary>
        public void Dispose()
        {
            Free();
            GC.SuppressFinalize(this);
        }

        internal void WriteHandle(JsonWriter json)
        {
            if (disposed != 0)
            {
                throw new ObjectDisposedException(GetType().Name);
            }
            json.Key(kind).Write(Handle);
        }

        private void Free()
        {
            if (Interlocked.Exchange(ref disposed, 1) == 0)
            {
                Quarry.Call("{\"call\":\"free\",\"handle\":" + Handle.ToString(CultureInfo.InvariantCulture) + "}");
            }
        }
    }
}
