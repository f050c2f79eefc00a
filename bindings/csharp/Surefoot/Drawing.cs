using System;

namespace Surefoot
{
    /// <summary>Debug geometry, as lines and triangles. Each method adds some; clear it to use it again.</summary>
    public sealed class Drawing
    {
        private DrawnLine[] lines = Array.Empty<DrawnLine>();
        private DrawnTriangle[] triangles = Array.Empty<DrawnTriangle>();
        private nuint lineCount, triangleCount;

        private delegate ResultCode Call<T>(WorldHandle world, T subject, ref NativeDrawing drawing);

        /// <summary>All that have been added.</summary>
        public ReadOnlySpan<DrawnLine> Lines => lines.AsSpan(0, (int)lineCount);
        /// <summary>Likewise.</summary>
        public ReadOnlySpan<DrawnTriangle> Triangles => triangles.AsSpan(0, (int)triangleCount);

        /// <summary>Empties it.</summary>
        public void Clear() => lineCount = triangleCount = 0;

        /// <summary>A body's ground, its links and the ladders. Keep the result until the level changes.</summary>
        public void AddNavMesh(World world, BodyId body) => Add(world, body,
            (WorldHandle from, BodyId id, ref NativeDrawing to) => Native.surefoot_draw_navmesh(from, id, ref to));

        /// <summary>A body's ground, coloured by whether it gets there from a start, and back.</summary>
        public void AddAccess(World world, BodyId body, Vec3 start) => Add(world, (body, start),
            (WorldHandle from, (BodyId Id, Vec3 Start) it, ref NativeDrawing to) =>
                Native.surefoot_draw_access(from, it.Id, it.Start, ref to));

        /// <summary>A body's path between two points.</summary>
        public void AddPath(World world, BodyId body, Vec3 start, Vec3 goal) => Add(world, (body, start, goal),
            (WorldHandle from, (BodyId Id, Vec3 Start, Vec3 Goal) it, ref NativeDrawing to) =>
                Native.surefoot_draw_path(from, it.Id, it.Start, it.Goal, ref to));

        /// <summary>The machines where they are now, with their tracks, and the edges of the water.</summary>
        public void AddMachines(World world) => Add(world, 0,
            (WorldHandle from, int _, ref NativeDrawing to) => Native.surefoot_draw_machines(from, ref to));

        /// <summary>What is left of an agent's way.</summary>
        public void AddWay(World world, AgentId agent) => Add(world, agent,
            (WorldHandle from, AgentId id, ref NativeDrawing to) => Native.surefoot_draw_way(from, id, ref to));

        /// <summary>The outline of what an agent's reaction sees.</summary>
        public void AddSight(World world, AgentId agent) => Add(world, agent,
            (WorldHandle from, AgentId id, ref NativeDrawing to) => Native.surefoot_draw_sight(from, id, ref to));

        /// <summary>An agent, as a capsule with a visor and feet. Any <paramref name="tint"/> picks a colour.</summary>
        public void AddFigure(World world, AgentId agent, int tint = 0) => Add(world, (agent, (uint)tint),
            (WorldHandle from, (AgentId Id, uint Tint) figure, ref NativeDrawing to) =>
                Native.surefoot_draw_figure(from, figure.Id, figure.Tint, ref to));

        private unsafe void Add<T>(World world, T subject, Call<T> call)
        {
            NativeDrawing drawing;
            do
            {
                fixed (DrawnLine* firstLine = lines)
                fixed (DrawnTriangle* firstTriangle = triangles)
                {
                    drawing = new NativeDrawing
                    {
                        Lines = firstLine,
                        LineCapacity = (nuint)lines.Length,
                        LineCount = lineCount,
                        Triangles = firstTriangle,
                        TriangleCapacity = (nuint)triangles.Length,
                        TriangleCount = triangleCount,
                    };
                    call(world.Handle, subject, ref drawing).Check();
                }
            }
            while (Buffers.Grow(ref lines, drawing.LineCount) | Buffers.Grow(ref triangles, drawing.TriangleCount));
            (lineCount, triangleCount) = (drawing.LineCount, drawing.TriangleCount);
        }
    }
}
