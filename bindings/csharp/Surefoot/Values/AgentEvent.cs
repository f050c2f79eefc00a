namespace Surefoot
{
    /// <summary>Something that happened to an agent. What its kind does not name is zero or empty.</summary>
    public readonly struct AgentEvent
    {
        private readonly NativeEvent native;

        internal unsafe AgentEvent(in NativeEvent native, WorldHandle world) =>
            (this.native, Label) = (native, world.LabelAt(native.Label));

        /// <summary>What happened.</summary>
        public AgentEventKind Kind => native.Kind;
        /// <summary>To whom.</summary>
        public AgentId Agent => native.Agent;
        /// <summary>Whom it touched, noticed, lost or heard.</summary>
        public AgentId Other => native.Other;
        /// <summary>How it took off, or how the link is crossed.</summary>
        public PathAction Action => native.Action;
        /// <summary>The link, if that was placed.</summary>
        public LinkId Link => native.Link;
        /// <summary>Where a noise came from, or where a link starts.</summary>
        public Vec3 Position => native.Position;
        /// <summary>Where a link ends.</summary>
        public Vec3 End => native.End;
        /// <summary>The place of a point in its route or patrol, from 0.</summary>
        public int Index => (int)native.Index;
        /// <summary>Of a bump or a landing, in m/s.</summary>
        public float Speed => native.Speed;
        /// <summary>To a noise, on foot.</summary>
        public float Distance => native.Distance;
        /// <summary>Seconds until it lands.</summary>
        public float FlightTime => native.FlightTime;
        /// <summary>Metres from a ladder's near landing to the other; negative on the way down.</summary>
        public float Rise => native.Rise;
        /// <summary>Of a mantle or a vault.</summary>
        public float Seconds => native.Seconds;
        /// <summary>Of the wall that it hit.</summary>
        public Vec3 Normal => Kind == AgentEventKind.HitWall ? native.End : default;
        /// <summary>That wall, unless it is a machine.</summary>
        public SolidId Solid => Kind == AgentEventKind.HitWall ? (SolidId)native.Cause : SolidId.None;
        /// <summary>The ally that alerted it.</summary>
        public AgentId Caller => Kind == AgentEventKind.Alerted ? (AgentId)native.Cause : AgentId.None;
        /// <summary>The one that carried, threw, moved or crushed it.</summary>
        public MachineId Machine =>
            Kind is >= AgentEventKind.Boarded and <= AgentEventKind.Crushed ? (MachineId)native.Cause : MachineId.None;
        /// <summary>The one that it waits for.</summary>
        public ChunkId Chunk => native.Chunk;
        /// <summary>That of the link.</summary>
        public string Label { get; }
    }

    /// <summary>What happened, and which properties of the event tell more.</summary>
    public enum AgentEventKind : uint
    {
        /// <summary>It reached its last goal.</summary>
        Arrived = 0,
        /// <summary>It reached point <c>Index</c> of its patrol, or of its route other than the last.</summary>
        Passed = 1,
        /// <summary>It found that there is no way to its goal.</summary>
        Unreachable = 2,
        /// <summary>It makes no progress.</summary>
        Stuck = 3,
        /// <summary>A change to the level has cut its way. It plans again by itself.</summary>
        Blocked = 4,
        /// <summary>It touched <c>Other</c>, closing at <c>Speed</c>.</summary>
        Bumped = 5,
        /// <summary>It became aware of <c>Other</c>.</summary>
        Noticed = 6,
        /// <summary>It lost sight of <c>Other</c>.</summary>
        Lost = 7,
        /// <summary>It heard a noise at <c>Position</c>, <c>Distance</c> away, perhaps by <c>Other</c>.</summary>
        Heard = 8,
        /// <summary>It left the ground by <c>Action</c>, for <c>FlightTime</c>.</summary>
        TookOff = 9,
        /// <summary>It came down at <c>Speed</c>.</summary>
        Landed = 10,
        /// <summary>It began to mount a ladder with this <c>Rise</c>.</summary>
        ClimbStarted = 11,
        /// <summary>It has got off a ladder, at either end.</summary>
        ClimbEnded = 12,
        /// <summary>It set out on a straight <c>Link</c>, from <c>Position</c> to <c>End</c>.</summary>
        LinkEntered = 13,
        /// <summary>It came off a straight link.</summary>
        LinkLeft = 14,
        /// <summary>
        /// It waits for you to take it from <c>Position</c> to <c>End</c> by <c>Action</c>. Move it with <see
        /// cref="World.Report"/> if you like, and then call <see cref="World.CompleteLink"/>.
        /// </summary>
        HandedOver = 15,
        /// <summary>It has fallen below everything, and falls on until it is warped or despawned.</summary>
        FellOut = 16,
        /// <summary><c>Other</c>, whom it chases, is near enough to attack.</summary>
        InRange = 17,
        /// <summary><c>Other</c> no longer is.</summary>
        OutOfRange = 18,
        /// <summary>It was told that <c>Other</c> is at <c>Position</c>, by <c>Caller</c> or by you.</summary>
        Alerted = 19,
        /// <summary>It ran or flew into <c>Solid</c> at <c>Position</c>, and lost <c>Speed</c>.</summary>
        HitWall = 20,
        /// <summary>It came to stand on the platform <c>Machine</c>.</summary>
        Boarded = 21,
        /// <summary>It stands on that no longer.</summary>
        Alighted = 22,
        /// <summary>The pad <c>Machine</c> threw it.</summary>
        Launched = 23,
        /// <summary>The teleporter <c>Machine</c> took it from <c>Position</c>.</summary>
        Teleported = 24,
        /// <summary><c>Machine</c> left it no room, and it was put on the nearest free ground.</summary>
        Crushed = 25,
        /// <summary>It began an <c>Action</c> over the edge at <c>Position</c>, for <c>Seconds</c>.</summary>
        MantleStarted = 26,
        /// <summary>It is up or over, or has let go.</summary>
        MantleEnded = 27,
        /// <summary>It waits for <c>Chunk</c> to be loaded.</summary>
        ChunkWanted = 28,
    }
}
