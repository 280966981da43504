using System;
using System.Globalization;
using System.Threading;

namespace QuarryMaps
{
    /// <summary>Cancels a request and reports its progress, from other threads, until it is disposed of.</summary>
    internal sealed class Watch : IDisposable
    {
        private const int PeriodMilliseconds = 100;
        private static long lastId;

        private readonly IProgress<Progress>? progress;
        private readonly CancellationToken token;
        private readonly CancellationTokenRegistration registration;
        private readonly Timer timer;
        private readonly object gate = new object();
        private bool answered;

        public Watch(IProgress<Progress>? progress, CancellationToken token)
        {
            this.progress = progress;
            this.token = token;
            registration = token.Register(Cancel);
            timer = new Timer(_ => Tick(), null, PeriodMilliseconds, PeriodMilliseconds);
        }

        public string Id { get; } = "csharp-" + Interlocked.Increment(ref lastId).ToString(CultureInfo.InvariantCulture);

        public void Dispose()
        {
            registration.Dispose();
            timer.Dispose();
            lock (gate)
            {
                answered = true;
            }
        }

        private void Cancel() => Quarry.Cancel(Id);

        private void Tick()
        {
            lock (gate)
            {
                if (answered)
                {
                    return;
                }
                if (token.IsCancellationRequested)
                {
                    Cancel(); // the first try may have come before the library had the request
                }
                else if (progress != null && Quarry.Progress(Id) is { Running: true } found)
                {
                    progress.Report(new Progress { Done = found.Done, Total = found.Total });
                }
            }
        }
    }
}
