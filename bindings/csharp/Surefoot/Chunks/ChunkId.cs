using System;
using System.Runtime.InteropServices;

namespace Surefoot
{
    /// <summary>
    /// Names a chunk of an open world by its place: it reaches from X to X + 1 times the chunks' size, and likewise
    /// along Z.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct ChunkId : IEquatable<ChunkId>
    {
        /// <summary>In chunks.</summary>
        public readonly int X, Z;

        /// <summary>From its parts.</summary>
        public ChunkId(int x, int z) => (X, Z) = (x, z);

        /// <summary>Whether they are the same.</summary>
        public static bool operator ==(ChunkId left, ChunkId right) => left.Equals(right);

        /// <summary>Whether they differ.</summary>
        public static bool operator !=(ChunkId left, ChunkId right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(ChunkId other) => (X, Z) == (other.X, other.Z);

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is ChunkId other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => HashCode.Combine(X, Z);

        /// <summary>As X_Z, which suits the name of a file.</summary>
        public override string ToString() => FormattableString.Invariant($"{X}_{Z}");
    }

    /// <summary>Whether a long path gets there.</summary>
    public enum Reachability : uint
    {
        /// <summary>Neither the index nor the loaded ground has a way.</summary>
        No = 0,
        /// <summary>The index has a way, but chunks that are not loaded may shut it.</summary>
        Likely = 1,
        /// <summary>It does.</summary>
        Yes = 2,
    }
}
