using System;
using System.Threading;

namespace QuarryMaps
{
    /// <summary>Sends a request, and reads its result or throws its error.</summary>
    internal static class Exchange
    {
        private const int CancelledStatus = 130;

        public static T Send<T>(
            string call, Resource? owner, IJsonObject? request, Func<JsonReader, T> read,
            IProgress<Progress>? progress, CancellationToken cancellationToken)
        {
            cancellationToken.ThrowIfCancellationRequested();
            var json = new JsonWriter();
            json.Open('{');
            json.Key("call").Write(call);
            owner?.WriteHandle(json);
            request?.WriteFields(json);

            string answer;
            using (var watch = progress != null || cancellationToken.CanBeCanceled ? new Watch(progress, cancellationToken) : null)
            {
                if (watch != null)
                {
                    json.Key("id").Write(watch.Id);
                }
                json.Close('}');
                answer = Quarry.Call(json.ToString());
            }
            GC.KeepAlive(owner);
            return ResultOf(new JsonReader(answer), read, cancellationToken);
        }

        private static T ResultOf<T>(JsonReader answer, Func<JsonReader, T> read, CancellationToken cancellationToken)
        {
            answer.Open();
            string? key;
            while ((key = answer.NextKey()) is not ("result" or "error"))
            {
                answer.Skip();
            }
            if (key == "result")
            {
                return read(answer);
            }
            var failure = Failure.Read(answer);
            if (failure.Status == CancelledStatus)
            {
                throw new OperationCanceledException(failure.Message, cancellationToken);
            }
            throw new QuarryException(failure);
        }
    }
}
