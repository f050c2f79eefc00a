namespace Surefoot
{
    /// <summary>The start of a path, a corner, either end of a link, or the end.</summary>
    public readonly struct Waypoint
    {
        internal Waypoint(Vec3 position, PathAction action, string label) =>
            (Position, Action, Label) = (position, action, label);

        /// <summary>On the ground.</summary>
        public Vec3 Position { get; }
        /// <summary>How it is reached.</summary>
        public PathAction Action { get; }
        /// <summary>That of the link that leads to it, or the name of its area, or empty.</summary>
        public string Label { get; }
    }

    /// <summary>How a place is reached from the one before.</summary>
    public enum PathAction : uint
    {
        /// <summary>In a straight line seen from above.</summary>
        Walk = 0,
        /// <summary>By a jump.</summary>
        Jump = 1,
        /// <summary>By stepping off a ledge.</summary>
        Drop = 2,
        /// <summary>By a ladder.</summary>
        Climb = 3,
        /// <summary>By a straight or custom link.</summary>
        Link = 4,
        /// <summary>On a platform.</summary>
        Ride = 5,
        /// <summary>By the throw of a pad.</summary>
        Launch = 6,
        /// <summary>Through a teleporter.</summary>
        Teleport = 7,
        /// <summary>By pulling itself onto a ledge, or out of water.</summary>
        Mantle = 8,
        /// <summary>Over a fence or a sill.</summary>
        Vault = 9,
    }

    /// <summary>Whether a path gets there.</summary>
    public enum PathStatus : uint
    {
        /// <summary>The start is on no walkable ground. There are no waypoints.</summary>
        None = 0,
        /// <summary>It ends at the reachable place that is nearest to the goal.</summary>
        Partial = 1,
        /// <summary>It ends at the goal.</summary>
        Complete = 2,
    }
}
