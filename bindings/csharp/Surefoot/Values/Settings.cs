namespace Surefoot
{
    /// <summary>What an agent has been told.</summary>
    public readonly struct AgentSettings
    {
        private readonly NativeSettings native;

        internal AgentSettings(in NativeSettings native) => this.native = native;

        /// <summary>Its order, even while a reaction interrupts that.</summary>
        public OrderKind Order => native.Order;
        /// <summary>Its reaction.</summary>
        public ReactionKind Reaction => native.Reaction;
        /// <summary>Who moves it.</summary>
        public AgentControl Control => native.Control;
        /// <summary>The moves that you perform.</summary>
        public Takeover Takeover => (Takeover)native.Takeover;
        /// <summary>On foot.</summary>
        public float SpeedLimit => native.SpeedLimit;
        /// <summary>In all that it does.</summary>
        public float TopSpeed => native.TopSpeed;
        /// <summary>Null is its body's.</summary>
        public float? TurnRate => Native.Chosen(native.TurnRate);
        /// <summary>Of two that meet, the lower dodges.</summary>
        public byte Priority => (byte)native.Priority;
        /// <summary>What it turns toward whenever it stands.</summary>
        public Vec3? LookAt => native.HasLookAt != 0 ? native.LookAt : (Vec3?)null;
        /// <summary>What it faces while it moves.</summary>
        public FacingKind Facing => native.Facing.Kind;
        /// <summary>Whether it exists for the others.</summary>
        public bool IsSolid => native.IsSolid != 0;
        /// <summary>Whether others push it.</summary>
        public bool IsPushable => native.IsPushable != 0;
        /// <summary>Whether it climbs and mantles what it is driven at.</summary>
        public bool AutoClimb => native.AutoClimb != 0;
        /// <summary>Whether it is told to crouch.</summary>
        public bool IsCrouching => native.IsCrouching != 0;
        /// <summary>Whether it is paused.</summary>
        public bool IsPaused => native.IsPaused != 0;
    }

    /// <summary>What an agent was told to do.</summary>
    public enum OrderKind : uint
    {
        /// <summary>To stand.</summary>
        Idle = 0,
        /// <summary>To go to a goal.</summary>
        GoTo = 1,
        /// <summary>To go to several in turn.</summary>
        Route = 2,
        /// <summary>To obey a stick.</summary>
        Drive = 3,
        /// <summary>To keep another company.</summary>
        Follow = 4,
        /// <summary>To make its rounds.</summary>
        Patrol = 5,
        /// <summary>To roam.</summary>
        Wander = 6,
        /// <summary>To go to something, and stop short.</summary>
        Approach = 7,
    }

    /// <summary>What an agent does on noticing another.</summary>
    public enum ReactionKind : uint
    {
        /// <summary>It takes no notice.</summary>
        None = 0,
        /// <summary>It only remembers.</summary>
        Watch = 1,
        /// <summary>It gives chase.</summary>
        Chase = 2,
        /// <summary>It runs away.</summary>
        Flee = 3,
    }

    /// <summary>What an agent faces while it moves.</summary>
    public enum FacingKind : uint
    {
        /// <summary>The way that it goes.</summary>
        Way = 0,
        /// <summary>Another agent, or a marker.</summary>
        Agent = 1,
        /// <summary>A place.</summary>
        Point = 2,
        /// <summary>A direction.</summary>
        Yaw = 3,
    }
}
