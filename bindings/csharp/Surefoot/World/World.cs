using System;

namespace Surefoot
{
    /// <summary>
    /// A level with characters in it. Units are metres, seconds and degrees, Y is up, and a character is at its feet.
    /// A call that is refused throws a <see cref="SurefootException"/>, and changes nothing.
    /// </summary>
    public sealed partial class World : IDisposable
    {
        /// <summary>A world with an empty level. Build the level, then add bodies, then spawn.</summary>
        public World() : this(new WorldHandle(null)) { }

        private World(WorldHandle handle) => (Handle, Level) = (handle, new Level(handle));

        /// <summary>For edits and rays.</summary>
        public Level Level { get; }

        /// <summary>The seconds that have been stepped.</summary>
        public double Time
        {
            get
            {
                Native.surefoot_time(Handle, out double seconds).Check();
                return seconds;
            }
        }

        /// <summary>Whether every navmesh has caught up with the edits to the level.</summary>
        public bool IsUpToDate
        {
            get
            {
                Native.surefoot_is_up_to_date(Handle, out bool isUpToDate).Check();
                return isUpToDate;
            }
        }

        internal WorldHandle Handle { get; }

        /// <summary>Moves everyone on by <paramref name="seconds"/>, from 0 to 10.</summary>
        public void Step(float seconds) => Native.surefoot_step(Handle, seconds).Check();

        /// <summary>Bakes a navmesh for a kind of character. Any number of agents can share it.</summary>
        public BodyId AddBody(Body body)
        {
            using var scratch = new Scratch();
            Native.surefoot_add_body(Handle, body.ToNative(scratch), out BodyId id).Check();
            return id;
        }

        /// <summary>Gives a body other measures. If that takes a bake, its agents start again at rest.</summary>
        public void SetBody(BodyId id, Body body)
        {
            using var scratch = new Scratch();
            Native.surefoot_set_body(Handle, id, body.ToNative(scratch)).Check();
        }

        /// <summary>A body's measures, without its costs.</summary>
        public Body ReadBody(BodyId body)
        {
            Native.surefoot_read_body(Handle, body, out NativeBody result).Check();
            return new Body(result);
        }

        /// <summary>Takes a body out, with its navmesh. No agent may have it.</summary>
        public void RemoveBody(BodyId body) => Native.surefoot_remove_body(Handle, body).Check();

        /// <summary>How far the latest <see cref="AddBody"/> has come, from 0 to 1, for another thread.</summary>
        public float ReadBakeProgress()
        {
            Native.surefoot_bake_progress(Handle, out float result).Check();
            return result;
        }

        /// <summary>The seed that was last set.</summary>
        public ulong ReadSeed()
        {
            Native.surefoot_read_seed(Handle, out ulong result).Check();
            return result;
        }

        /// <summary>How much long work one step may do.</summary>
        public (uint Search, uint SearchPerAgent, uint Tiles) ReadBudget()
        {
            Native.surefoot_read_budget(Handle, out NativeBudget budget).Check();
            return (budget.Search, budget.SearchPerAgent, budget.Tiles);
        }

        /// <summary>Seeds the choices of the patrols and wanderers that are ordered from now on. Default 0.</summary>
        public void SetSeed(ulong seed) => Native.surefoot_set_seed(Handle, seed).Check();

        /// <summary>Sets how much long work one step may do. What is left out goes back to its default.</summary>
        /// <param name="search">Polygons that path searches may look at.</param>
        /// <param name="searchPerAgent">Added to that for each agent.</param>
        /// <param name="tiles">Rebuilding for each body, counted in tiles of usual detail.</param>
        public void SetBudget(uint? search = null, uint? searchPerAgent = null, uint? tiles = null)
        {
            NativeBudget budget = Native.surefoot_budget_default();
            budget.Search = search ?? budget.Search;
            budget.SearchPerAgent = searchPerAgent ?? budget.SearchPerAgent;
            budget.Tiles = tiles ?? budget.Tiles;
            Native.surefoot_set_budget(Handle, budget).Check();
        }

        /// <summary>Frees the native memory. Any later call throws <see cref="ObjectDisposedException"/>.</summary>
        public void Dispose() => Handle.Dispose();
    }
}
