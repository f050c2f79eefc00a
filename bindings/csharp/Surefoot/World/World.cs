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
        public World() => Level = new Level(Handle);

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

        internal WorldHandle Handle { get; } = new WorldHandle();

        /// <summary>Moves everyone on by <paramref name="seconds"/>, from 0 to 10.</summary>
        public void Step(float seconds) => Native.surefoot_step(Handle, seconds).Check();

        /// <summary>Bakes a navmesh for a kind of character. Any number of agents can share it.</summary>
        public BodyId AddBody(Body body)
        {
            BodyId id = default;
            body.PassTo((in NativeBody native) => Native.surefoot_add_body(Handle, native, out id));
            return id;
        }

        /// <summary>Bakes afresh for other measures. The body's agents keep their orders, and start at rest.</summary>
        public void SetBody(BodyId id, Body body) =>
            body.PassTo((in NativeBody native) => Native.surefoot_set_body(Handle, id, native));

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
