namespace Surefoot
{
    /// <summary>A link that was placed.</summary>
    public readonly struct PlacedLink
    {
        private readonly NativeLink native;

        internal PlacedLink(in NativeLink native, string label) => (this.native, Label) = (native, label);

        /// <summary>How it is crossed.</summary>
        public LinkKind Kind => native.Kind;
        /// <summary>Its start.</summary>
        public Vec3 From => native.From;
        /// <summary>Its end.</summary>
        public Vec3 To => native.To;
        /// <summary>Whether it also leads back.</summary>
        public bool IsTwoWay => native.TwoWay != 0;
        /// <summary>Whether anyone may use it.</summary>
        public bool IsEnabled => native.IsDisabled == 0;
        /// <summary>Empty if it has none.</summary>
        public string Label { get; }
    }

    /// <summary>A one-way link that a body is known to manage.</summary>
    public readonly struct Connection
    {
        private readonly NativeConnection native;

        internal Connection(in NativeConnection native, string label) => (this.native, Label) = (native, label);

        /// <summary>Where it leaves the ground.</summary>
        public Vec3 Start => native.Start;
        /// <summary>Where it comes back to it.</summary>
        public Vec3 End => native.End;
        /// <summary>How it is crossed.</summary>
        public PathAction Action => native.Action;
        /// <summary>None if the bake found it.</summary>
        public LinkId Link => native.Link;
        /// <summary>Empty if it has none.</summary>
        public string Label { get; }
    }
}
