using System.Runtime.InteropServices;

namespace Surefoot
{
    /// <summary>Where a ray or a swept capsule first meets the level.</summary>
    [StructLayout(LayoutKind.Sequential, Size = 56)]
    public readonly struct Hit
    {
        /// <summary>What it touched.</summary>
        public readonly SolidId Solid;
        /// <summary>Where.</summary>
        public readonly Vec3 Point;
        /// <summary>Of unit length, back toward the ray.</summary>
        public readonly Vec3 Normal;
        /// <summary>How far it travelled.</summary>
        public readonly float Distance;
        private readonly uint padding;
        /// <summary>The platform or the door that it touched, if it is one.</summary>
        public readonly MachineId Machine;
    }

    /// <summary>Where a straight walk ends.</summary>
    [StructLayout(LayoutKind.Sequential, Size = 40)]
    public readonly struct GroundRay
    {
        /// <summary>As far as the body gets.</summary>
        public readonly Vec3 End;
        /// <summary>Of the wall or ledge that stops it, or else zero.</summary>
        public readonly Vec3 WallNormal;
    }

    /// <summary>Where a body comes nearest to getting through, and what stops it there.</summary>
    public readonly struct Miss
    {
        internal Miss(Vec3 from, Vec3 to, string reason) =>
            (From, To, Reason) = (from, to, reason);

        /// <summary>On ground that the body can reach.</summary>
        public Vec3 From { get; }
        /// <summary>On ground from which it can reach the goal, or else the goal itself.</summary>
        public Vec3 To { get; }
        /// <summary>A sentence, with the measures that would cure it.</summary>
        public string Reason { get; }
    }

    /// <summary>A placed link, a ladder or a machine that a body cannot use, in one direction or both.</summary>
    public readonly struct Flaw
    {
        internal Flaw(LinkId link, LadderId ladder, MachineId machine, string reason) =>
            (Link, Ladder, Machine, Reason) = (link, ladder, machine, reason);

        /// <summary>None, unless it is a link.</summary>
        public LinkId Link { get; }
        /// <summary>None, unless it is a ladder.</summary>
        public LadderId Ladder { get; }
        /// <summary>None, unless it is a machine.</summary>
        public MachineId Machine { get; }
        /// <summary>A sentence.</summary>
        public string Reason { get; }
    }
}
