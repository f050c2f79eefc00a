using System;
using System.Buffers.Binary;
using System.IO;

namespace Surefoot
{
    /// <summary>
    /// Between a <see cref="SavedGame"/> and bytes. It writes the latest version, and reads them all. Every version
    /// starts with its number, and ends with a checksum of all that comes before. Numbers are little-endian.
    /// </summary>
    internal static class SaveFormat
    {
        private const int LatestVersion = 2;
        private const string Damaged = "it is damaged, cut short or no saved game";

        public static byte[] Write(SavedGame save)
        {
            using var stream = new MemoryStream();
            using var writer = new BinaryWriter(stream);
            writer.Write(LatestVersion);
            SaveContents.Write(writer, save);
            writer.Write(Checksum(stream.GetBuffer().AsSpan(0, (int)stream.Length)));
            return stream.ToArray();
        }

        public static SavedGame Read(byte[] bytes)
        {
            int end = bytes.Length - sizeof(ulong);
            if (end < sizeof(int)
                || BinaryPrimitives.ReadUInt64LittleEndian(bytes.AsSpan(end)) != Checksum(bytes.AsSpan(0, end)))
            {
                throw Unreadable(Damaged);
            }
            using var reader = new BinaryReader(new MemoryStream(bytes, 0, end));
            try
            {
                return reader.ReadInt32() switch
                {
                    1 or 2 => SaveContents.Read(reader),
                    > LatestVersion => throw Unreadable("it needs a newer release of Surefoot"),
                    _ => throw Unreadable(Damaged),
                };
            }
            catch (Exception fault) when (fault is IOException || fault is FormatException)
            {
                throw Unreadable(Damaged);
            }
        }

        /// <summary>FNV-1a.</summary>
        internal static ulong Checksum(ReadOnlySpan<byte> bytes)
        {
            const ulong Basis = 0xcbf29ce484222325, Prime = 0x100000001b3;
            ulong hash = Basis;
            foreach (byte next in bytes)
            {
                hash = unchecked((hash ^ next) * Prime);
            }
            return hash;
        }

        private static SurefootException Unreadable(string why) => new SurefootException(ResultCode.Unreadable, why);
    }
}
