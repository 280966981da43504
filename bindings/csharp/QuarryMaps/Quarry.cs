namespace QuarryMaps
{
    /// <summary>
    /// Learns tile maps from examples, checks and solves them, and begins matches. The same seed gives
    /// the same bytes as the command does. Any thread may call at any time.
    /// </summary>
    public static partial class Quarry
    {
        /// <summary>Answers any request of the protocol. Both are JSON, and a fault is an answer with an "error".</summary>
        public static string Call(string request) => Library.Call(request);
    }
}
