using System;

namespace Surefoot
{
    public sealed unsafe partial class World
    {
        /// <summary>An open world, from the bytes of its index, with none of its chunks loaded.</summary>
        public static World Streamed(ReadOnlyMemory<byte> index) => new World(new WorldHandle(index));

        /// <summary>Adds the bodies that the chunks were baked for, in their order.</summary>
        public BodyId[] AddChunkBodies() => Buffers.ReadAll((BodyId* first, nuint room, out nuint count) =>
            Native.surefoot_add_chunk_bodies(Handle, first, room, out count));

        /// <summary>
        /// Puts a chunk in. The slow part does not hold the world, so call it from the thread that read the file. It is
        /// true if the bytes come from a release that bakes differently.
        /// </summary>
        public bool LoadChunk(ChunkId chunk, ReadOnlySpan<byte> bytes)
        {
            fixed (byte* first = bytes)
            {
                Native.surefoot_load_chunk(Handle, chunk, first, (nuint)bytes.Length, out bool needsBake).Check();
                return needsBake;
            }
        }

        /// <summary>Takes a chunk out. The agents in it are kept as they are until it is back.</summary>
        public void UnloadChunk(ChunkId chunk) => Native.surefoot_unload_chunk(Handle, chunk).Check();

        /// <summary>All that the world has.</summary>
        public ChunkId[] ReadChunks() => Buffers.ReadAll((ChunkId* first, nuint room, out nuint count) =>
            Native.surefoot_read_chunks(Handle, first, room, out count));

        /// <summary>Those that are loaded.</summary>
        public ChunkId[] ReadLoadedChunks() => Buffers.ReadAll((ChunkId* first, nuint room, out nuint count) =>
            Native.surefoot_read_loaded_chunks(Handle, first, room, out count));

        /// <summary>The chunk that a point lies in, if the world has one there.</summary>
        public ChunkId? ChunkAt(Vec3 point)
        {
            Native.surefoot_chunk_at(Handle, point, out ChunkId result, out bool found).Check();
            return found ? result : (ChunkId?)null;
        }

        /// <summary>Where a chunk lies.</summary>
        public Extent BoundsOf(ChunkId chunk)
        {
            Native.surefoot_chunk_bounds(Handle, chunk, out Extent result).Check();
            return result;
        }

        /// <summary>The chunk that an agent waits for.</summary>
        public ChunkId? WantedChunk(AgentId agent)
        {
            Native.surefoot_wanted_chunk(Handle, agent, out ChunkId result, out bool found).Check();
            return found ? result : (ChunkId?)null;
        }

        /// <summary>Finds a way in outline, whether or not the ground between is loaded. The start's must be.</summary>
        public (Reachability Reachability, float Cost, Vec3[] Points) FindLongPath(BodyId body, Vec3 from, Vec3 to)
        {
            NativeLongPath path = default;
            Vec3[] points = Buffers.ReadAll((Vec3* first, nuint room, out nuint count) =>
            {
                ResultCode code = Native.surefoot_find_long_path(Handle, body, from, to, first, room, out path);
                count = path.PointCount;
                return code;
            });
            return (path.Reachability, path.Cost, points);
        }
    }
}
