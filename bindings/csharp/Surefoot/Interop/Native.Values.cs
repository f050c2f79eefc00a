namespace Surefoot
{
    // The rest of this class is generated from the C library's source.
    internal static partial class Native
    {
        /// <summary>For a number that follows from another.</summary>
        public const float Automatic = -1;

        public static float? Chosen(float value) => value == Automatic ? null : (float?)value;

        public static uint Flag(bool isOn) => isOn ? 1u : 0u;
    }
}
