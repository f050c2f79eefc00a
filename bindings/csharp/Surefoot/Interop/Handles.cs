using System;
using System.Runtime.InteropServices;

namespace Surefoot
{
    /// <summary>Owns a native mover, and keeps it alive during each call.</summary>
    internal sealed class MoverHandle : SafeHandle
    {
        public MoverHandle(IntPtr owned) : base(IntPtr.Zero, ownsHandle: true) => SetHandle(owned);

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            Native.surefoot_mover_destroy(handle);
            return true;
        }
    }

    /// <summary>Owns a native loader, and keeps it alive during each call.</summary>
    internal sealed class LoaderHandle : SafeHandle
    {
        public LoaderHandle(IntPtr owned) : base(IntPtr.Zero, ownsHandle: true) => SetHandle(owned);

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            Native.surefoot_loader_destroy(handle);
            return true;
        }
    }
}
