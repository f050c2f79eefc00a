using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;

namespace Surefoot
{
    /// <summary>
    /// Native memory for what the structs of one call point to. It allocates, so it is not for every frame.
    /// </summary>
    internal sealed unsafe class Scratch : IDisposable
    {
        private readonly List<IntPtr> blocks = new List<IntPtr>();

        public T* Copy<T>(ReadOnlySpan<T> items) where T : unmanaged
        {
            IntPtr block = Marshal.AllocHGlobal(checked(items.Length * sizeof(T)));
            blocks.Add(block);
            items.CopyTo(new Span<T>((void*)block, items.Length));
            return (T*)block;
        }

        public T* One<T>(T item) where T : unmanaged => Copy(new ReadOnlySpan<T>(&item, 1));

        /// <summary>Null stays null.</summary>
        public byte* Text(string text) => text == null ? null : Copy<byte>(Utf8.Encode(text));

        public NativeCost* Costs(IEnumerable<KeyValuePair<string, float>> costs) =>
            Copy<NativeCost>(costs.Select(cost => new NativeCost { Name = Text(cost.Key), Factor = cost.Value }).ToArray());

        public void Dispose() => blocks.ForEach(Marshal.FreeHGlobal);
    }
}
