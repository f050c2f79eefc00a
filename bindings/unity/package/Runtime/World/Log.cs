using System;
using UnityEngine;

namespace Surefoot
{
    /// <summary>Messages for the console, each tied to the object that is at fault.</summary>
    internal static class Log
    {
        public static void Error(Component context, string message) => Debug.LogError(Text(context, message), context);

        public static void Warn(Component context, string message) => Debug.LogWarning(Text(context, message), context);

        /// <summary>One object with a bad setting must not stop the rest.</summary>
        public static void Try(Component context, Action call)
        {
            try
            {
                call();
            }
            catch (SurefootException refusal)
            {
                Error(context, refusal.Message);
            }
        }

        private static string Text(Component context, string message) => $"Surefoot, on {context.name}: {message}.";
    }
}
