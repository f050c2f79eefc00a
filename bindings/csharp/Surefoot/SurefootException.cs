using System;

namespace Surefoot
{
    /// <summary>How a call went.</summary>
    public enum ResultCode : uint
    {
        /// <summary>No exception has this.</summary>
        Ok = 0,
        /// <summary>Something that is needed is null.</summary>
        NullPointer = 1,
        /// <summary>A number, an enum, an index or a text is not one of those allowed.</summary>
        InvalidValue = 2,
        /// <summary>An id names nothing in this world.</summary>
        StaleId = 3,
        /// <summary>The call is only for an agent that the host moves.</summary>
        NotHandedOver = 4,
        /// <summary>Saved bytes are cut short, damaged, newer, or for another level or body.</summary>
        Unreadable = 5,
        /// <summary>There would be more of something than the library holds.</summary>
        TooMany = 6,
        /// <summary>A bug in the library. If the call was changing the world, that can only be disposed of.</summary>
        Internal = 7,
        /// <summary>A chunk is missing, stale, damaged or not loaded. The message names it.</summary>
        Chunk = 8,
    }

    /// <summary>A call was refused, and has changed nothing.</summary>
    public sealed class SurefootException : Exception
    {
        internal SurefootException(ResultCode code, string message) : base(message) => Code = code;

        /// <summary>What kind of refusal it is. The message tells more.</summary>
        public ResultCode Code { get; }
    }

    internal static class Results
    {
        public static unsafe void Check(this ResultCode code)
        {
            if (code != ResultCode.Ok)
            {
                throw new SurefootException(code, Utf8.Decode((byte*)Native.surefoot_last_error()));
            }
        }
    }
}
