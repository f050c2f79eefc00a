using System;
using System.IO;

namespace Surefoot
{
    /// <summary>
    /// The contents of a save: the snapshot's length, the snapshot, and then a kind, a name and an id for each object.
    /// Versions differ in the kinds that they know. Players' saves depend on this, so what is here never changes.
    /// </summary>
    internal static class SaveContents
    {
        /// <summary>A kind is stored as its index here, whatever its value in the enum.</summary>
        private static readonly MemberKind[] Kinds =
        {
            MemberKind.Body, MemberKind.Agent, MemberKind.Solid, MemberKind.Area, MemberKind.Ladder, MemberKind.Link,
            // From version 2.
            MemberKind.Machine, MemberKind.Water,
        };

        public static void Write(BinaryWriter writer, SavedGame save)
        {
            writer.Write(save.Snapshot.Length);
            writer.Write(save.Snapshot);
            foreach ((MemberKind kind, string name, ulong bits) in save.Entries)
            {
                // A kind that the list lacks has the index -1, which must not be written.
                writer.Write(checked((byte)Array.IndexOf(Kinds, kind)));
                writer.Write(name);
                writer.Write(bits);
            }
        }

        /// <summary>Reads to the end. Bad bytes throw a FormatException or an IOException.</summary>
        public static SavedGame Read(BinaryReader reader)
        {
            Stream stream = reader.BaseStream;
            int length = reader.ReadInt32();
            if (length < 0 || length > stream.Length - stream.Position)
            {
                throw new FormatException("the snapshot does not fit in the save");
            }
            var save = new SavedGame(reader.ReadBytes(length));
            while (stream.Position < stream.Length)
            {
                byte index = reader.ReadByte();
                MemberKind kind = index < Kinds.Length ? Kinds[index] : throw new FormatException("no such kind");
                save.Put(kind, reader.ReadString(), reader.ReadUInt64());
            }
            return save;
        }
    }
}
