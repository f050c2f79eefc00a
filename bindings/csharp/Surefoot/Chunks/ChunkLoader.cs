using System;

namespace Surefoot
{
    /// <summary>Keeps the chunks round chosen agents or markers loaded, and no others. You do the reading.</summary>
    public sealed class ChunkLoader : IDisposable
    {
        private readonly LoaderHandle loader;
        private ChunkId[] wanted = Array.Empty<ChunkId>();

        /// <summary>It keeps all chunks that come within a radius of anyone that it follows.</summary>
        public ChunkLoader(float radius)
        {
            Native.surefoot_loader_create(radius, out nint made).Check();
            loader = new LoaderHandle(made);
        }

        /// <summary>Adds an agent or a marker. One that leaves the world is forgotten.</summary>
        public void Follow(AgentId agent) => Native.surefoot_loader_follow(loader, agent).Check();

        /// <summary>Stops keeping chunks loaded for one.</summary>
        public void Forget(AgentId agent) => Native.surefoot_loader_forget(loader, agent).Check();

        /// <summary>
        /// Unloads the chunks that nobody needs, and gives those to load, the nearest first. It names each until it is
        /// loaded. The next call writes over the span.
        /// </summary>
        public unsafe ReadOnlySpan<ChunkId> Update(World world)
        {
            nuint count;
            do
            {
                fixed (ChunkId* first = wanted)
                {
                    Native.surefoot_loader_update(world.Handle, loader, first, (nuint)wanted.Length, out count).Check();
                }
            }
            while (Buffers.Grow(ref wanted, count));
            return wanted.AsSpan(0, (int)count);
        }

        /// <summary>Frees the native memory.</summary>
        public void Dispose() => loader.Dispose();
    }
}
