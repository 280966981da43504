using System;
using System.Runtime.InteropServices;
using System.Text;

namespace QuarryMaps
{
    /// <summary>
    /// Learns tile maps from examples, checks and solves them, and begins matches. The same seed gives
    /// the same bytes as the command does. Any thread may call at any time.
    /// </summary>
    public static partial class Quarry
    {
        /// <summary>Answers any request of the protocol. Both are JSON, and a fault is an answer with an "error".</summary>
        public static string Call(string request)
        {
            byte[] terminated = new byte[Encoding.UTF8.GetByteCount(request) + 1];
            Encoding.UTF8.GetBytes(request, terminated);
            IntPtr answer = NativeCall(terminated);
            try
            {
                return Marshal.PtrToStringUTF8(answer);
            }
            finally
            {
                NativeFree(answer);
            }
        }

        [DllImport("quarry", EntryPoint = "quarry_call", CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        private static extern IntPtr NativeCall(byte[] request);

        [DllImport("quarry", EntryPoint = "quarry_free", CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        private static extern void NativeFree(IntPtr answer);
    }
}
