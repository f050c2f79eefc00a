using System;
using System.Runtime.InteropServices;

namespace Surefoot
{
    /// <summary>
    /// A capsule that walks, slides, falls and jumps through a world's level: a character controller. It needs no
    /// navmesh, and agents do not meet it.
    /// </summary>
    public sealed class Mover : IDisposable
    {
        private readonly WorldHandle world;
        private readonly MoverHandle mover;

        /// <summary>
        /// Stands a body on the ground within a step of its position, or else leaves it there to fall.
        /// </summary>
        public Mover(World world, Body body, Vec3 position)
        {
            using var scratch = new Scratch();
            Native.surefoot_mover_create(world.Handle, body.ToNative(scratch), position, out nint made).Check();
            (this.world, mover) = (world.Handle, new MoverHandle(made));
        }

        /// <summary>Where it is and how it moves.</summary>
        public MoverState Read()
        {
            Native.surefoot_mover_read(mover, out MoverState result).Check();
            return result;
        }

        /// <summary>Moves, accelerating toward a wanted velocity. Step the world first, to move its machines.</summary>
        public void Step(float velocityX, float velocityZ, float seconds) =>
            Native.surefoot_mover_step(world, mover, velocityX, velocityZ, seconds).Check();

        /// <summary>Takes off to its full height. False if it is not on the ground, or cannot jump.</summary>
        public bool Jump()
        {
            Native.surefoot_mover_jump(world, mover, out bool hasJumped).Check();
            return hasJumped;
        }

        /// <summary>Ducks, if its body can, or else stands up as soon as there is room.</summary>
        public void SetCrouching(bool isOn) => Native.surefoot_mover_set_crouching(world, mover, isOn).Check();

        /// <summary>Adds a velocity to its own. It cannot steer until it is on the ground.</summary>
        public void AddImpulse(Vec3 velocity) => Native.surefoot_mover_add_impulse(mover, velocity).Check();

        /// <summary>Frees the native memory.</summary>
        public void Dispose() => mover.Dispose();
    }

    /// <summary>Where a mover is and how it moves.</summary>
    [StructLayout(LayoutKind.Sequential, Size = 80)]
    public readonly struct MoverState
    {
        /// <summary>The platform or the door that it stands on, if any.</summary>
        public readonly MachineId Platform;
        /// <summary>Of the feet.</summary>
        public readonly Vec3 Position;
        /// <summary>On the ground it is horizontal.</summary>
        public readonly Vec3 Velocity;
        /// <summary>Of the ground that it stands on, or else zero.</summary>
        public readonly Vec3 GroundNormal;
        /// <summary>Which animation fits.</summary>
        public readonly AgentMotion Motion;
        private readonly uint isThrown;

        /// <summary>Whether it still flies or skids from an impulse.</summary>
        public bool IsThrown => isThrown != 0;
    }
}
