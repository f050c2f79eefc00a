using System;

namespace Surefoot
{
    public sealed unsafe partial class World
    {
        /// <summary>Saves the world as it is now.</summary>
        public byte[] Snapshot()
        {
            Native.surefoot_snapshot(Handle, out NativeBytes bytes).Check();
            return Buffers.Take(bytes);
        }

        /// <summary>Goes back to a snapshot of a world made from the same level. Its ids are valid again.</summary>
        public void Restore(ReadOnlySpan<byte> snapshot)
        {
            fixed (byte* first = snapshot)
            {
                Native.surefoot_restore(Handle, first, (nuint)snapshot.Length).Check();
            }
        }

        /// <summary>Saves a body's navmesh, for <see cref="AddBakedBody"/>.</summary>
        public byte[] SaveNavMesh(BodyId body)
        {
            Native.surefoot_save_navmesh(Handle, body, out NativeBytes bytes).Check();
            return Buffers.Take(bytes);
        }

        /// <summary>Adds a body by its saved navmesh. One that is for another level or body is refused.</summary>
        public BodyId AddBakedBody(Body body, ReadOnlyMemory<byte> navMesh)
        {
            using var scratch = new Scratch();
            fixed (byte* first = navMesh.Span)
            {
                var size = (nuint)navMesh.Length;
                Native.surefoot_add_baked_body(Handle, body.ToNative(scratch), first, size, out BodyId id).Check();
                return id;
            }
        }
    }
}
