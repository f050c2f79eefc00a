namespace Surefoot
{
    /// <summary>Names an agent or a marker.</summary>
    public enum AgentId : ulong
    {
        /// <summary>Names nothing.</summary>
        None = 0,
    }

    /// <summary>Names a kind of character, with its navmesh.</summary>
    public enum BodyId : ulong
    {
        /// <summary>Names nothing.</summary>
        None = 0,
    }

    /// <summary>Names a box, a ramp, a mesh or terrain.</summary>
    public enum SolidId : ulong
    {
        /// <summary>Names nothing.</summary>
        None = 0,
    }

    /// <summary>Names an area.</summary>
    public enum AreaId : ulong
    {
        /// <summary>Names nothing.</summary>
        None = 0,
    }

    /// <summary>Names a ladder.</summary>
    public enum LadderId : ulong
    {
        /// <summary>Names nothing.</summary>
        None = 0,
    }

    /// <summary>Names a placed link.</summary>
    public enum LinkId : ulong
    {
        /// <summary>Names nothing.</summary>
        None = 0,
    }

    /// <summary>Names a platform, a door, a pad or a teleporter.</summary>
    public enum MachineId : ulong
    {
        /// <summary>Names nothing.</summary>
        None = 0,
    }

    /// <summary>Names a box of water.</summary>
    public enum WaterId : ulong
    {
        /// <summary>Names nothing.</summary>
        None = 0,
    }
}
