using System;
using System.Runtime.InteropServices;

namespace Surefoot
{
    /// <summary>Who moves an agent's body.</summary>
    public enum AgentControl : uint
    {
        /// <summary>The world does.</summary>
        World = 0,
        /// <summary>You do, and report where it went. The others see it, avoid it and never push it.</summary>
        Host = 1,
    }

    /// <summary>The moves that you perform for an agent, as you do custom links.</summary>
    [Flags]
    public enum Takeover : uint
    {
        /// <summary>Only custom links.</summary>
        None = 0,
        /// <summary>Across gaps, and up.</summary>
        Jumps = 1,
        /// <summary>Off ledges.</summary>
        Drops = 2,
        /// <summary>On ladders.</summary>
        Climbs = 4,
        /// <summary>Onto ledges, and out of water.</summary>
        Mantles = 8,
        /// <summary>Over fences.</summary>
        Vaults = 16,
    }

    /// <summary>What your controller should do with a body in the next step.</summary>
    [StructLayout(LayoutKind.Sequential, Size = 48)]
    public readonly struct Advice
    {
        /// <summary>To accelerate toward. It is horizontal, but in a climb or a crossing.</summary>
        public readonly Vec3 Velocity;
        /// <summary>What to do besides.</summary>
        public readonly Cue Cue;
        /// <summary>Of a jump.</summary>
        public readonly float UpwardSpeed;
        /// <summary>The way to face on a ladder, or in a mantle.</summary>
        public readonly float Yaw;
    }

    /// <summary>A move other than walking.</summary>
    public enum Cue : uint
    {
        /// <summary>Just walk.</summary>
        None = 0,
        /// <summary>Take off now. It is repeated until the body is reported to be in the air.</summary>
        Jump = 1,
        /// <summary>Move at the advised velocity without gravity.</summary>
        Climb = 2,
        /// <summary>Move at the advised velocity without gravity or collision.</summary>
        Cross = 3,
        /// <summary>Move at the advised velocity without gravity, onto a ledge or over a fence.</summary>
        Mantle = 4,
        /// <summary>Duck, and stay so while this is repeated.</summary>
        Crouch = 5,
    }
}
