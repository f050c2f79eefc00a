using System;
using System.Collections.Generic;
using System.Linq;

namespace Surefoot
{
    /// <summary>
    /// Bakes an open world chunk by chunk. The level of the world that a call takes may be all of it, or only what is
    /// near that chunk.
    /// </summary>
    public sealed unsafe class ChunkBaker
    {
        private readonly uint size;
        private readonly Body[] bodies;

        /// <summary>For chunks whose width in metres is a power of two. They will serve only these bodies.</summary>
        public ChunkBaker(uint size, params Body[] bodies) => (this.size, this.bodies) = (size, bodies);

        /// <summary>The contents of the index's file. An earlier index spares the work for unchanged chunks.</summary>
        public static byte[] MakeIndex(IReadOnlyDictionary<ChunkId, byte[]> chunks, byte[] earlier = null)
        {
            using var scratch = new Scratch();
            NativeChunkFile[] files = chunks.Select(chunk => new NativeChunkFile
            {
                Chunk = chunk.Key,
                Data = scratch.Copy<byte>(chunk.Value),
                Size = (nuint)chunk.Value.Length,
            }).ToArray();
            Native.surefoot_make_chunk_index(
                scratch.Copy<NativeChunkFile>(files), (nuint)files.Length,
                scratch.Copy<byte>(earlier), (nuint)(earlier?.Length ?? 0), out NativeBytes bytes).Check();
            return Buffers.Take(bytes);
        }

        /// <summary>The chunks that the level reaches into.</summary>
        public ChunkId[] ChunksOf(World world)
        {
            using var scratch = new Scratch();
            NativeChunkBaker baker = ToNative(scratch);
            return Buffers.ReadAll((ChunkId* first, nuint room, out nuint count) =>
                Native.surefoot_chunks_to_bake(world.Handle, baker, first, room, out count));
        }

        /// <summary>All that touches this box bears on a chunk, and nothing else does.</summary>
        public Extent Reach(World world, ChunkId chunk)
        {
            using var scratch = new Scratch();
            Native.surefoot_chunk_reach(world.Handle, ToNative(scratch), chunk, out Extent reach).Check();
            return reach;
        }

        /// <summary>The contents of a chunk's file. A level with machines is refused.</summary>
        public byte[] Bake(World world, ChunkId chunk)
        {
            using var scratch = new Scratch();
            Native.surefoot_bake_chunk(world.Handle, ToNative(scratch), chunk, out NativeBytes bytes).Check();
            return Buffers.Take(bytes);
        }

        /// <summary>Whether some bytes are what a bake would give. It takes a small part of a bake's time.</summary>
        public bool IsCurrent(World world, ChunkId chunk, ReadOnlySpan<byte> bytes)
        {
            using var scratch = new Scratch();
            Native.surefoot_is_chunk_current(
                world.Handle, ToNative(scratch), chunk, scratch.Copy(bytes), (nuint)bytes.Length, out bool isCurrent)
                .Check();
            return isCurrent;
        }

        private NativeChunkBaker ToNative(Scratch scratch)
        {
            NativeChunkBaker baker = Native.surefoot_chunk_baker_default();
            baker.Bodies = scratch.Copy<NativeBody>(Array.ConvertAll(bodies, body => body.ToNative(scratch)));
            (baker.BodyCount, baker.Size) = ((nuint)bodies.Length, size);
            return baker;
        }
    }
}
