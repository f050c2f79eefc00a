namespace Surefoot
{
    /// <summary>How a placed link is crossed.</summary>
    public enum LinkKind : uint
    {
        /// <summary>Under gravity, by the bodies that can.</summary>
        Jump = 0,
        /// <summary>In a line at walking speed, through anything.</summary>
        Straight = 1,
        /// <summary>By you: see <see cref="AgentEventKind.HandedOver"/>.</summary>
        Custom = 2,
    }

    /// <summary>Which point of a patrol comes next.</summary>
    public enum PatrolOrder : uint
    {
        /// <summary>Each in turn, and the first after the last.</summary>
        Loop = 0,
        /// <summary>Any but the one that it is at.</summary>
        Random = 1,
    }

    /// <summary>What moves a platform.</summary>
    public enum Operation : uint
    {
        /// <summary>It visits its stops for ever.</summary>
        Timetable = 0,
        /// <summary>It starts at its first stop, and moves only to fetch or carry someone.</summary>
        Called = 1,
        /// <summary>You do. Its stops say where you dock it, so that paths can lead over it.</summary>
        Host = 2,
    }
}
