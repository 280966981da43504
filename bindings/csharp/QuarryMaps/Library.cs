using System;
using System.Runtime.InteropServices;
using System.Text;

namespace QuarryMaps
{
    /// <summary>The native library.</summary>
    internal static class Library
    {
        public static string Call(string request)
        {
            byte[] terminated = new byte[Encoding.UTF8.GetByteCount(request) + 1];
            Encoding.UTF8.GetBytes(request, terminated);
            using var blocked = PauseSignal.Block(static () => NativeFree(IntPtr.Zero));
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
