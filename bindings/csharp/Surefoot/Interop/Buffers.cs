using System;

namespace Surefoot
{
    /// <summary>Arrays that the library fills. They only grow, so that a frame allocates nothing.</summary>
    internal static unsafe class Buffers
    {
        public delegate ResultCode Fill<T>(T* first, nuint capacity, out nuint count) where T : unmanaged;

        /// <summary>A whole list, in an array of its own.</summary>
        public static T[] ReadAll<T>(Fill<T> fill) where T : unmanaged
        {
            T[] items = Array.Empty<T>();
            nuint count;
            do
            {
                fixed (T* first = items)
                {
                    fill(first, (nuint)items.Length, out count).Check();
                }
            }
            while (Grow(ref items, count));
            Array.Resize(ref items, (int)count);
            return items;
        }

        /// <summary>Copies bytes that the library made, and frees them.</summary>
        public static byte[] Take(NativeBytes bytes)
        {
            try
            {
                return new ReadOnlySpan<byte>(bytes.Data, checked((int)bytes.Size)).ToArray();
            }
            finally
            {
                Native.surefoot_bytes_free(ref bytes);
            }
        }

        /// <summary>Makes room for <paramref name="count"/> items, and tells whether there was too little.</summary>
        public static bool Grow<T>(ref T[] buffer, nuint count)
        {
            if (count <= (nuint)buffer.Length)
            {
                return false;
            }
            Array.Resize(ref buffer, Math.Max(checked((int)count), 2 * buffer.Length));
            return true;
        }
    }
}
