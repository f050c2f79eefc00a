using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Surefoot
{
    /// <summary>Owns a native world, and keeps it alive during each call.</summary>
    internal sealed unsafe class WorldHandle : SafeHandle
    {
        private readonly Dictionary<long, string> labelsByAddress = new Dictionary<long, string>();

        /// <summary>With the bytes of an index of chunks, the world is streamed.</summary>
        public WorldHandle(ReadOnlyMemory<byte>? index) : base(IntPtr.Zero, ownsHandle: true)
        {
            if (Native.surefoot_api_version() < Native.SUREFOOT_API_VERSION)
            {
                throw new NotSupportedException("The native Surefoot library is older than its C# wrapper.");
            }
            fixed (byte* first = index.GetValueOrDefault().Span)
            {
                (index == null
                    ? Native.surefoot_world_create(out nint world)
                    : Native.surefoot_world_create_streamed(first, (nuint)index.Value.Length, out world)).Check();
                SetHandle(world);
            }
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        /// <summary>A label keeps its address while its world lives, so each is decoded only once.</summary>
        public string LabelAt(byte* address)
        {
            lock (labelsByAddress)
            {
                if (!labelsByAddress.TryGetValue((long)address, out string label))
                {
                    bool isHeld = false;
                    DangerousAddRef(ref isHeld);
                    labelsByAddress[(long)address] = label = Utf8.Decode(address);
                    DangerousRelease();
                }
                return label;
            }
        }

        protected override bool ReleaseHandle()
        {
            Native.surefoot_world_destroy(handle);
            return true;
        }
    }
}
