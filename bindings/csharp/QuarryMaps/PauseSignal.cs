using System;
using System.Runtime.InteropServices;

namespace QuarryMaps
{
    /// <summary>
    /// On Linux, .NET pauses its threads for a collection with the signal SIGRTMIN. As Go loads, it moves every signal's
    /// handler to the thread's alternate stack. There .NET's handler can run out of room, or overwrite the state of a
    /// NullReferenceException, and the process crashes. So the handler is put back as it was. It must then never run on
    /// one of Go's small stacks, so the signal is blocked during each call. .NET does not wait for a thread in native code.
    /// </summary>
    internal readonly struct PauseSignal : IDisposable
    {
        private const int Number = 34;
        private const int BlockIt = 0;
        private const int UnblockIt = 1;

        // Mono has other signals, and does wait for threads in native code.
        private static readonly bool applies = RuntimeInformation.IsOSPlatform(OSPlatform.Linux) && Type.GetType("Mono.Runtime") == null;
        private static readonly ulong[] signalSet = { 1UL << (Number - 1), 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0 };
        private static readonly object loading = new object();

        [ThreadStatic]
        private static bool threadIsKnown;

        /// <summary>Blocks the signal on this thread until the result is disposed of.</summary>
        /// <param name="touch">Makes a call into the library that does nothing.</param>
        public static PauseSignal Block(Action touch)
        {
            if (applies)
            {
                if (!threadIsKnown)
                {
                    IntroduceThread(touch);
                }
                _ = SetMask(BlockIt, signalSet, null);
            }
            return default;
        }

        public void Dispose()
        {
            if (applies)
            {
                _ = SetMask(UnblockIt, signalSet, null);
            }
        }

        /// <summary>Makes a thread's first call, in which Go unblocks the signal. The first of all loads the library.</summary>
        private static void IntroduceThread(Action touch)
        {
            lock (loading)
            {
                byte[] handler = new byte[256]; // room for a struct sigaction
                _ = SetAction(Number, null, handler);
                touch();
                _ = SetAction(Number, handler, null);
            }
            threadIsKnown = true;
        }

        [DllImport("libc", EntryPoint = "sigaction")]
        private static extern int SetAction(int signal, byte[]? action, [Out] byte[]? former);

        [DllImport("libc", EntryPoint = "sigprocmask")]
        private static extern int SetMask(int how, ulong[] set, [Out] ulong[]? former);
    }
}
