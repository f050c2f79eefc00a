using System.Runtime.InteropServices;

namespace Surefoot
{
    /// <summary>Where an agent is and what it does: enough to place a model and drive its animator.</summary>
    [StructLayout(LayoutKind.Sequential, Size = 128)]
    public readonly struct AgentState
    {
        /// <summary>Whose state it is.</summary>
        public readonly AgentId Agent;
        /// <summary>Its kind.</summary>
        public readonly BodyId Body;
        /// <summary>Of the feet.</summary>
        public readonly Vec3 Position;
        /// <summary>The same, but easing over steps and stairs. Draw the model here.</summary>
        public readonly Vec3 SmoothPosition;
        /// <summary>On the ground it is horizontal.</summary>
        public readonly Vec3 Velocity;
        /// <summary>Of the ground that it stands on, or else zero.</summary>
        public readonly Vec3 GroundNormal;
        /// <summary>Degrees from -180 to 180: 0 faces +Z and 90 faces +X.</summary>
        public readonly float Yaw;
        /// <summary>Degrees a second.</summary>
        public readonly float YawRate;
        /// <summary>Which animation fits.</summary>
        public readonly AgentMotion Motion;
        /// <summary>How it is getting on with its order.</summary>
        public readonly AgentStatus Status;
        /// <summary>Which behaviour is at work.</summary>
        public readonly AgentActivity Activity;
        private readonly uint isThrown;
        /// <summary>The platform that it stands on, if any. Its velocity is told from that.</summary>
        public readonly MachineId Platform;
        /// <summary>Whom it chases or searches for, if anyone.</summary>
        public readonly AgentId Target;
        private readonly uint isTargetInRange;
        /// <summary>In its own frame, for a blend tree: +Z is ahead.</summary>
        public readonly Vec3 LocalVelocity;

        /// <summary>Whether it still flies or skids from an impulse.</summary>
        public bool IsThrown => isThrown != 0;
        /// <summary>Whether its target is near enough to attack.</summary>
        public bool IsTargetInRange => isTargetInRange != 0;
    }

    /// <summary>How a character is moving.</summary>
    public enum AgentMotion : uint
    {
        /// <summary>Standing, walking or running.</summary>
        Ground = 0,
        /// <summary>From take-off to landing.</summary>
        Jump = 1,
        /// <summary>In the air without having jumped.</summary>
        Fall = 2,
        /// <summary>On a ladder, mounting and leaving included.</summary>
        Climb = 3,
        /// <summary>On a straight or custom link.</summary>
        Link = 4,
        /// <summary>Pulling itself onto a ledge or a bank, or over a fence.</summary>
        Mantle = 5,
        /// <summary>Ducked.</summary>
        Crouch = 6,
        /// <summary>Floating in deep water.</summary>
        Swim = 7,
    }

    /// <summary>How an agent is getting on with its order.</summary>
    public enum AgentStatus : uint
    {
        /// <summary>It has nothing to do.</summary>
        Idle = 0,
        /// <summary>It is on its way, or driven.</summary>
        Moving = 1,
        /// <summary>It stands at its last goal, or as near as those who are there allow.</summary>
        Arrived = 2,
        /// <summary>There is no way to its goal. It goes to the nearest place, and waits.</summary>
        Unreachable = 3,
        /// <summary>It has got nowhere for 10 s. It keeps trying.</summary>
        Stuck = 4,
    }

    /// <summary>The behaviour that an agent is engaged in.</summary>
    public enum AgentActivity : uint
    {
        /// <summary>It only stands, goes to a goal or is driven.</summary>
        None = 0,
        /// <summary>It keeps another company.</summary>
        Follow = 1,
        /// <summary>It makes its rounds.</summary>
        Patrol = 2,
        /// <summary>It roams.</summary>
        Wander = 3,
        /// <summary>It is after a target that it sees.</summary>
        Chase = 4,
        /// <summary>It looks for a target that it has lost, or for the cause of a noise.</summary>
        Search = 5,
        /// <summary>It runs from a threat, or has not calmed down yet.</summary>
        Flee = 6,
    }

    /// <summary>The next thing in an agent's way that an animation may have to wind up for.</summary>
    [StructLayout(LayoutKind.Sequential, Size = 48)]
    public readonly struct Upcoming
    {
        /// <summary>What it is.</summary>
        public readonly UpcomingKind What;
        /// <summary>Of a move.</summary>
        public readonly PathAction Action;
        /// <summary>Until then, if nobody gets in its way.</summary>
        public readonly float Seconds;
        /// <summary>Where its feet will be.</summary>
        public readonly Vec3 Position;
    }

    /// <summary>A change in how an agent moves.</summary>
    public enum UpcomingKind : uint
    {
        /// <summary>
        /// It takes off, steps off a ledge, mounts a ladder, begins to mantle, or sets out on a link.
        /// </summary>
        Move = 0,
        /// <summary>It comes down from its leap, or gets off its ladder, its ledge or its straight link.</summary>
        Landing = 1,
        /// <summary>It comes to rest.</summary>
        Stop = 2,
    }
}
