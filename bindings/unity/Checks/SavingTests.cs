using System;
using System.IO;
using System.Runtime.CompilerServices;
using UnityEngine;

namespace Surefoot.Tests
{
    internal sealed class SavingTests : Scene
    {
        private static readonly Vector3 Across = V(13, 0, 0);
        private readonly SurefootAgent leader = Make<SurefootAgent>("Leader");

        public SavingTests() => Platforms();

        public void ASaveGoesOnAlikeThoughTheIdsHaveChanged()
        {
            Wake();
            SurefootAgent dog = Make<SurefootAgent>("Dog", V(-2, 0, 0));
            Add<SurefootFollow>(dog).target = leader;
            leader.SetDestination(Across);
            Play(1.3f);
            (byte[] save, Vector3 saved, AgentId id) = (World.Save(), leader.transform.position, dog.id);
            Play(2);
            Vector3 later = dog.transform.position;

            World.enabled = false;
            Wake();
            World.enabled = true;
            Wake();
            Expect.That(dog.id != id);
            World.Restore(save);
            Expect.Near(saved, leader.transform.position);
            Play(2);
            Expect.Equal(later, dog.transform.position);
        }

        /// <summary>The file is of the test above, in mid-jump. It is never made again.</summary>
        public void TheFirstFormatOpens()
        {
            SurefootAgent dog = Make<SurefootAgent>("Dog");
            Wake();
            World.Restore(File.ReadAllBytes(Path.Combine(SourceFolder(), "Stored", "save-1.bin")));
            Expect.That(leader.transform.position.y > 0.1f);
            Play(6);
            Expect.Near(Across, leader.transform.position);
            Expect.That(dog.transform.position.x > 10);
        }

        public void TheSceneDecidesWhoExists()
        {
            SurefootAgent gone = Make<SurefootAgent>("Gone", V(2, 0, 0));
            SurefootObstacle wall = Add<SurefootObstacle>(Cube(V(3, 2, 0), V(0.5f, 6, 20)));
            Expect.That(!Reaches(Across));
            byte[] save = World.Save();
            gone.enabled = wall.enabled = false;
            SurefootAgent newcomer = Make<SurefootAgent>("Newcomer", Across);
            newcomer.body = new SurefootBody { name = "Dwarf", height = 1 };
            Wake();
            World.Restore(save);
            Expect.That(Reaches(Across) && World.World.ReadAgents().Length == 2);
            Expect.Near(Across, World.World.ReadAgent(newcomer.id).Position);
        }

        public void ADamagedSaveChangesNothing()
        {
            Wake();
            byte[] save = World.Save();
            leader.Warp(Across);
            save[save.Length - 12] ^= 1;
            Expect.Refused(ResultCode.Unreadable, "damaged", () => World.Restore(save));
            Expect.Refused(ResultCode.Unreadable, "cut short", () => World.Restore(new byte[3]));
            Play(0.1f);
            Expect.Near(Across, leader.transform.position);
        }

        public void AnUnknownVersionOrNonsenseUnderAGoodChecksumIsRefused()
        {
            const int Version = 0, LengthHighByte = 7;
            Wake();
            byte[] save = World.Save();
            int firstKind = 2 * sizeof(int) + World.World.Snapshot().Length;
            byte[] Changed(int offset, byte value)
            {
                byte[] bytes = (byte[])save.Clone();
                bytes[offset] = value;
                int end = bytes.Length - sizeof(ulong);
                BitConverter.GetBytes(SaveFormat.Checksum(bytes.AsSpan(0, end))).CopyTo(bytes, end);
                return bytes;
            }
            Expect.Refused(ResultCode.Unreadable, "newer", () => World.Restore(Changed(Version, 200)));
            foreach (byte[] bytes in new[]
            {
                Changed(Version, 0),
                Changed(LengthHighByte, 0x7f),
                Changed(LengthHighByte, 0xff),
                Changed(firstKind, 200),
                Changed(firstKind + 1, 0x7f), // the length of its name
            })
            {
                Expect.Refused(ResultCode.Unreadable, "damaged", () => World.Restore(bytes));
            }
        }

        private static string SourceFolder([CallerFilePath] string file = "") => Path.GetDirectoryName(file);
    }
}
